#include "schema/new_mismatches.hpp"

#include <limits>
#include <map>

#include "schema/integrity.hpp"
#include "schema/validate.hpp"

namespace reflectdiff {

std::vector<Diagnostic> new_mismatches(const Document& original, const Reflector& original_reflector,
                                       const Document& edited, const Reflector& reflector) {
    std::vector<Diagnostic> faults = validate(edited, reflector, std::numeric_limits<std::size_t>::max());
    std::erase_if(faults, [](const Diagnostic& fault) { return fault.severity != Severity::error; });
    std::vector<Defect> defects = check_integrity(edited, reflector);
    if (!defects.empty()) {
        // A defect with no entities is known by its path, which an edit may have changed. So those are only counted.
        using Identity = std::pair<Defect::Kind, std::vector<std::string>>;
        const auto identity = [](const Defect& defect) {
            return Identity(defect.kind, defect.space.empty() ? std::vector<std::string>() : defect.ids);
        };
        std::map<Identity, std::ptrdiff_t> inherited;
        for (const Defect& defect : check_integrity(original, original_reflector)) ++inherited[identity(defect)];
        for (Defect& defect : defects) {
            if (--inherited[identity(defect)] < 0) faults.push_back(std::move(defect.diagnostic));
        }
    }
    for (Diagnostic& fault : faults) fault.message.insert(0, "in the result: ");
    return faults;
}

}  // namespace reflectdiff

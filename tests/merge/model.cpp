#include "merge/model.hpp"

#include <stdexcept>

#include <rapidjson/reader.h>

namespace reflectdiff::test::model {
namespace {

/// The names are RapidJSON's.
// NOLINTBEGIN(readability-identifier-naming)
struct Flattener : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Flattener> {
    bool String(const char* text, rapidjson::SizeType /*length*/, bool /*copy*/) {
        scalars.push_back({keys, text});
        return true;
    }
    bool Key(const char* text, rapidjson::SizeType /*length*/, bool /*copy*/) {
        keys.back() = text;
        return true;
    }
    bool StartObject() {
        keys.emplace_back();
        return true;
    }
    bool EndObject(rapidjson::SizeType /*count*/) {
        keys.pop_back();
        return true;
    }

    std::vector<std::string> keys;
    std::vector<Scalar> scalars;
};
// NOLINTEND(readability-identifier-naming)

}  // namespace

std::vector<Scalar> scalars_in(const std::string& json) {
    Flattener flattener;
    rapidjson::StringStream stream(json.c_str());
    if (rapidjson::Reader().Parse<rapidjson::kParseNumbersAsStringsFlag>(stream, flattener).IsError())
        throw std::runtime_error("not JSON: " + json);
    return flattener.scalars;
}

Things merged_things(const Things& base, const Things& ours, const Things& theirs, bool& is_mergeable) {
    Things merged = ours;
    merged.insert(theirs.begin(), theirs.end());
    for (const auto& [thing, fields] : base) {
        if (ours.contains(thing) && theirs.contains(thing)) {
            for (std::size_t i = 0; i < fields.size(); ++i)
                merged[thing][i] = merged_value(fields[i], ours.at(thing)[i], theirs.at(thing)[i], is_mergeable);
        } else if (const auto survivor = merged.extract(thing)) {
            is_mergeable &= survivor.mapped() == fields;
        }
    }
    return merged;
}

}  // namespace reflectdiff::test::model

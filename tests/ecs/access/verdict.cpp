#include "verdict.hpp"

#include <fmt/format.h>

#include "support/sandbox.hpp"

namespace reflectdiff::access {

Checked::Checked(const std::string& yaml, Rules rules)
    : manifest(read_manifest(Source("m.yaml", yaml), rules)), analysis(check(manifest)) {}

std::string verdict_of(const Analysis& analysis) {
    std::vector<std::string> lines;
    for (const Finding& finding : analysis.findings) {
        std::vector<std::string> words = finding.node_names();
        words.emplace(words.begin(), names_of(finding.problem).rule);
        words.push_back('[' + join(analysis.manifest.names.full(finding.named_components()), " ") + ']');
        if (finding.is_harmless) words.emplace_back("harmless");
        lines.push_back(join(words, " "));
    }
    return join(lines, "; ");
}

std::string verdict(const std::string& yaml, Rules rules) {
    return verdict_of(Checked(yaml, rules).analysis);
}

std::string warnings_of(const std::string& yaml, Rules rules) {
    const Checked checked(yaml, rules);
    std::vector<std::string> messages;
    messages.reserve(checked.analysis.warnings.size());
    for (const Diagnostic& warning : checked.analysis.warnings) messages.push_back(warning.message);
    return join(messages, "; ");
}

std::string refusal_of(const std::string& yaml) {
    return test::error_of([&] { const Checked checked(yaml); });
}

std::string one_system(const std::string& parameters) {
    return fmt::format("systems:\n- name: s\n  params: {}\n", json_string(parameters));
}

std::string two_systems(const std::string& first, const std::string& second) {
    return fmt::format("systems:\n- {{name: a, params: {}}}\n- {{name: b, params: {}}}\n", json_string(first),
                       json_string(second));
}

}  // namespace reflectdiff::access

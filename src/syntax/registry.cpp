#include "syntax/registry.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "syntax/json/dialect.hpp"
#include "syntax/json/lenient_dialect.hpp"
#include "syntax/ron/dialect.hpp"
#include "syntax/unity/dialect.hpp"
#include "syntax/yaml/dialect.hpp"

namespace reflectdiff {

// One line for each Syntax, in the order of that enum.
constinit const DialectsOfSyntax dialect_registry[] = {
    {&json::dialect, &json::lenient_dialect},
    {&yaml::dialect, &unity::dialect, &unity::headers_dialect},
    {&ron::dialect},
};

const Dialect& dialect_for(Syntax syntax, std::string_view text) {
    for (const Dialect* dialect : dialect_registry[static_cast<std::size_t>(syntax)]) {
        if (dialect && dialect->claims(text)) return *dialect;
    }
    return dialect_of(syntax);
}

const Dialect* lenient_dialect_of(Syntax syntax) {
    for (const Dialect* dialect : dialect_registry[static_cast<std::size_t>(syntax)]) {
        if (dialect && dialect->is_lenient) return dialect;
    }
    return nullptr;
}

bool is_superseded(const Dialect& dialect) {
    return std::ranges::any_of(dialect_registry[static_cast<std::size_t>(dialect.id.syntax())],
                               [&](const Dialect* other) { return other && other->predecessor == &dialect; });
}

std::vector<const Dialect*> dialects_in_patches() {
    std::vector<const Dialect*> named;
    for (const DialectsOfSyntax& dialects : dialect_registry) {
        for (const Dialect* dialect : dialects) {
            if (dialect && !is_superseded(*dialect)) named.push_back(dialect);
        }
    }
    return named;
}

std::vector<Syntax> all_syntaxes() {
    std::vector<Syntax> syntaxes;
    for (const DialectsOfSyntax& dialects : dialect_registry) syntaxes.push_back(dialects[0]->id.syntax());
    return syntaxes;
}

std::vector<std::string> syntax_names() {
    std::vector<std::string> names;
    for (const Syntax syntax : all_syntaxes()) names.emplace_back(name_of(syntax));
    return names;
}

std::string_view name_of(Syntax syntax) {
    return dialect_of(syntax).name;
}

std::optional<Syntax> syntax_named(std::string_view name) {
    for (const Syntax syntax : all_syntaxes()) {
        if (name_of(syntax) == name) return syntax;
    }
    return std::nullopt;
}

std::optional<Syntax> syntax_of_extension(std::string_view file_name) {
    const std::size_t dot = file_name.rfind('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const std::string extension = lower_case(file_name.substr(dot + 1));
    for (const DialectsOfSyntax& dialects : dialect_registry) {
        for (const Dialect* dialect : dialects) {
            if (dialect && std::ranges::count(dialect->extensions, extension) > 0) return dialect->id.syntax();
        }
    }
    return std::nullopt;
}

}  // namespace reflectdiff

#include "ecs/access/report/rust_fixes.hpp"

#include <fmt/format.h>

#include "ecs/access/rust/tokens.hpp"

namespace reflectdiff::check_report {

using access::rust::RustFile;
using access::rust::Tokens;

std::optional<std::string> written_type(const access::Manifest& manifest, const access::Claim& claim) {
    const auto file = manifest.rust_files.find(claim.definition.file);
    if (file == manifest.rust_files.end()) return std::nullopt;
    const Span span = claim.definition.span;
    const RustFile piece(Source("", std::string(file->second.source.text().substr(span.begin, span.size()))));
    const std::string text = Tokens(piece).on_one_line();
    const std::string head = claim.text.substr(0, claim.text.find('<'));
    const std::string_view written_head = std::string_view(text).substr(0, text.find('<'));
    return written_head == head || written_head.ends_with("::" + head) ? std::optional(text) : std::nullopt;
}

std::string with_filters(std::string_view query, std::vector<std::string> filters) {
    const RustFile piece(Source("", std::string(query)));
    Tokens rest(piece);
    const std::string head = rest.take_until({"<"}).on_one_line();
    std::vector<std::string> arguments;
    bool has_data = false;
    for (Tokens argument : rest.take_angles().split_types()) {
        if (!has_data) {
            arguments.push_back(argument.on_one_line());
            has_data = !argument.is_lifetime();
            continue;
        }
        std::vector<std::string> own;
        for (const Tokens& filter : argument.is("(") ? argument.take_group().split_types() : std::vector{argument})
            own.push_back(filter.on_one_line());
        filters.insert(filters.begin(), own.begin(), own.end());
    }
    arguments.push_back(filters.size() == 1 ? filters.front() : '(' + join(filters, ", ") + ')');
    return fmt::format("{}<{}>", head, join(arguments, ", "));
}

std::string path_from(const access::System& user, std::string path) {
    const std::string crate = user.spelling.path.substr(0, user.spelling.path.find(':')) + "::";
    if (path.starts_with(crate)) return "crate::" + path.substr(crate.size());
    return path.starts_with("bevy::") ? "bevy::prelude" + path.substr(path.find(':')) : std::move(path);
}

std::string name_from(const access::System& user, const access::System& named) {
    if (user.site.file == named.site.file) return named.spelling.written;
    return replace_all(path_from(user, named.spelling.path), "<", "::<");
}

}  // namespace reflectdiff::check_report

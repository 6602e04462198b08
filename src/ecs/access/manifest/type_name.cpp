#include "ecs/access/manifest/type_name.hpp"

#include <algorithm>
#include <utility>

#include "ecs/access/manifest/engine_facts.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::string_view umbrella = "bevy::";

/// `path`, which ends in `::`, without the parts that depend on where it was written or imported from.
std::string telling_part(std::string_view path) {
    if (path.ends_with("prelude::")) return {};
    for (const std::string_view relative : {"::", "crate::", "self::", "super::"}) {
        while (path.starts_with(relative)) path.remove_prefix(relative.size());
    }
    if (path.starts_with(umbrella) && path != umbrella) return "bevy_" + std::string(path.substr(umbrella.size()));
    return std::string(path);
}

bool modules_agree(const std::string& shorter, const std::string& longer) {
    if (shorter.size() > longer.size()) return modules_agree(longer, shorter);
    if (shorter.empty() || shorter == longer || longer.ends_with("::" + shorter)) return true;
    if (shorter == umbrella) return is_engine_crate(longer.substr(0, longer.find(':')));
    // The engine's crates export their types under shorter paths than those they are defined at.
    return shorter.starts_with("bevy_") && longer.starts_with(shorter.substr(0, shorter.find(':') + 1));
}

}  // namespace

TypeName::TypeName(std::string_view spelling) {
    spelling = trim(spelling);
    std::string path;
    while (!spelling.empty()) {
        const auto length =
            static_cast<std::size_t>(std::ranges::find_if_not(spelling, is_name_byte) - spelling.begin());
        const std::string_view word = spelling.substr(0, length);
        if (spelling.starts_with("::") && text.ends_with('>')) {
            for (std::string* form : {&text, &brief, &key}) *form += "::";
            spelling.remove_prefix(2);
        } else if (spelling.substr(length).starts_with("::")) {
            path += spelling.substr(0, length + 2);
            spelling.remove_prefix(length + 2);
        } else if (length > 0) {
            text += path + std::string(word);
            brief += word;
            key += key.empty() && word == "Events" && spelling.substr(length).starts_with('<') ? "Messages" : word;
            modules.push_back(telling_part(std::exchange(path, {})));
            spelling.remove_prefix(length);
        } else {
            const char mark = spelling.front();
            spelling.remove_prefix(1);
            const bool parts_words = !text.empty() && (is_name_byte(text.back()) || text.back() == '>') &&
                                     !spelling.empty() && is_name_byte(trim(spelling).front());
            if (is_blank(mark) && !parts_words) continue;
            const std::string piece = std::exchange(path, {}) + mark + (mark == ',' || mark == ';' ? " " : "");
            for (std::string* form : {&text, &brief, &key}) *form += piece;
        }
    }
    for (std::string* form : {&text, &brief, &key}) *form += path;
    key = replace_all(key, "<()>", "");  // `Time` is `Time<()>`.
}

bool TypeName::agrees_with(const TypeName& other) const {
    return key == other.key && std::ranges::equal(modules, other.modules, modules_agree);
}

}  // namespace reflectdiff::access

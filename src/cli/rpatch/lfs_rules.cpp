#include "cli/rpatch/lfs_rules.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/paths.hpp"
#include "base/source.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"

namespace reflectdiff::cli {
namespace {

using AttributeWords = std::vector<std::string>;
/// By name, what each `[attr]name ...` line stands for.
using AttributeMacros = std::map<std::string, AttributeWords, std::less<>>;

std::string_view without_quotes(std::string_view pattern) {
    return pattern.size() > 1 && pattern.starts_with('"') ? pattern.substr(1, pattern.size() - 2) : pattern;
}

/// The length of the pattern that starts `line`. One in quotes may hold spaces.
std::size_t pattern_length(std::string_view line) {
    if (!line.starts_with('"')) return std::min(line.find(' '), line.size());
    std::size_t end = 1;
    while (end < line.size() && line[end] != '"') end += line[end] == '\\' ? 2 : 1;
    return std::min(end + 1, line.size());
}

AttributeWords expand_macros(std::string_view attributes, const AttributeMacros& macros) {
    AttributeWords words;
    for (const std::string_view word : split(attributes, ' ')) {
        if (const auto macro = macros.find(word); macro != macros.end()) {
            words.insert(words.end(), macro->second.begin(), macro->second.end());
        } else if (!word.empty()) {
            words.emplace_back(word);
        }
    }
    return words;
}

/// The last word that sets the attribute `name`, or else the word that leaves it unspecified.
std::string setting_of(const std::string& name, const AttributeWords& words) {
    std::string setting = '!' + name;
    for (const std::string& word : words) {
        if (word == name || word == '-' + name || word == '!' + name || word.starts_with(name + '=')) setting = word;
    }
    return setting;
}

/// A pattern of the attributes file in `folder`, as the one at the top would have to write it.
std::string seen_from_top(std::string_view pattern, const std::string& folder) {
    if (folder.empty()) return std::string(pattern);
    const std::string_view bare = without_quotes(pattern);
    std::string prefix;
    for (const char c : folder) prefix += contains("*?[\\", c) ? std::string{'\\', c} : std::string{c};
    prefix += bare.starts_with('/') ? "" : contains(bare, '/') ? "/" : "/**/";
    const std::string quoted_prefix = json_string('/' + prefix);
    const std::string rest = bare == pattern ? json_string(bare).substr(1) : std::string(pattern.substr(1));
    return quoted_prefix.substr(0, quoted_prefix.size() - 1) + rest;
}

std::vector<LfsRule> read_lfs_rules(const std::filesystem::path& file, const std::string& folder,
                                    AttributeMacros& macros) {
    std::vector<LfsRule> rules;
    if (!is_file(file)) return rules;
    const std::string text = replace_all(Source::open(file).body(), "\t", " ");
    for (const std::string_view untrimmed : split(text, '\n')) {
        const std::string_view line = trim(untrimmed);
        if (line.empty() || line.starts_with('#')) continue;
        const std::string_view pattern = line.substr(0, pattern_length(line));
        const AttributeWords words = expand_macros(line.substr(pattern.size()), macros);
        if (constexpr std::string_view macro_mark = "[attr]"; pattern.starts_with(macro_mark)) {
            macros[std::string(pattern.substr(macro_mark.size()))] = words;
        } else if (setting_of("filter", words) == "filter=lfs") {
            rules.push_back(
                {seen_from_top(pattern, folder), setting_of("diff", words) + ' ' + setting_of("merge", words)});
        }
    }
    return rules;
}

}  // namespace

// Compares the file names' fixed beginnings and ends: `Big*` may overlap `*.asset`, and `*.png` cannot.
bool LfsRule::may_overlap(std::string_view glob) const {
    const auto fixed_ends = [](std::string_view quoted) {
        constexpr std::string_view wild = "*?[]\\";
        const std::string_view path = without_quotes(quoted);
        const std::string_view name = path.substr(path.rfind('/') + 1);
        return std::pair(name.substr(0, name.find_first_of(wild)), name.substr(name.find_last_of(wild) + 1));
    };
    const auto [head, tail] = fixed_ends(pattern);
    const auto [other_head, other_tail] = fixed_ends(glob);
    return (head.starts_with(other_head) || other_head.starts_with(head)) &&
           (tail.ends_with(other_tail) || other_tail.ends_with(tail));
}

std::vector<LfsRule> find_lfs_rules(const std::filesystem::path& top, const std::filesystem::path& local_attributes) {
    AttributeMacros macros{{"binary", {"-diff", "-merge"}}};
    std::vector<LfsRule> rules = read_lfs_rules(top / ".gitattributes", {}, macros);
    for (LfsRule& rule : rules) rule.is_at_top = true;
    const auto add = [&](const std::filesystem::path& file, const std::string& folder) {
        for (LfsRule& rule : read_lfs_rules(file, folder, macros)) rules.push_back(std::move(rule));
    };
    const std::string listed = run_git({"-C", path_text(top), "ls-files", "-z", "--cached", "--others",
                                        "--exclude-standard", "--", ":(glob)*/**/.gitattributes"})
                                   .output;
    std::set<std::string> folders;  // Sorted, a folder comes before those in it, whose rules override its own.
    for (const std::string_view name : split(listed, '\0')) {
        if (!name.empty()) folders.emplace(name.substr(0, name.rfind('/')));
    }
    for (const std::string& folder : folders) add(top / path_from(folder) / ".gitattributes", folder);
    add(local_attributes, {});
    return rules;
}

}  // namespace reflectdiff::cli

#include "ecs/access/rust/directives.hpp"

#include <algorithm>

#include "ecs/access/finding.hpp"
#include "ecs/access/manifest/text_cursor.hpp"

namespace reflectdiff::access::rust {
namespace {

std::optional<Acceptance> read_directive(const Directive& directive, const RustFile& file) {
    TextCursor text(directive.text);
    if (text.take_word() != "allow" || !text.take("(")) return std::nullopt;
    TextCursor arguments(text.take_parenthesised());
    Acceptance acceptance{.rule = std::string(trim(arguments.take_before(','))),
                          .site = {file.lines.get(), directive.span}};
    if (arguments.take(",")) acceptance.other = arguments.take_before('\n');
    const bool is_valid = std::ranges::count(acceptable_rules(), acceptance.rule) > 0 &&
                          acceptance.other.empty() != (acceptance.rule == names_of(Problem::ambiguity).rule);
    return is_valid ? std::optional(acceptance) : std::nullopt;
}

}  // namespace

/// Takes the comments from the line above `code` to the end of the line of the token before `last`.
void Directives::collect(const Tokens& code, std::uint32_t last, std::vector<Acceptance>& acceptances) {
    if (!code.file()) return;
    const std::vector<Directive>& all = code.file()->directives;
    for (auto next = std::ranges::lower_bound(all, code.position(), {}, &Directive::next_token);
         next != all.end() && next->next_token <= last; ++next) {
        const bool is_of_other_code =
            next->ends_a_line_of_code ? next->next_token == code.position() : next->next_token == last;
        const std::optional<Acceptance> acceptance =
            is_of_other_code ? std::nullopt : read_directive(*next, *code.file());
        const auto is_same = [&](const Acceptance& known) { return known.site.span == next->span; };
        if (!acceptance || std::ranges::any_of(acceptances, is_same)) continue;
        used_.insert(&*next);
        acceptances.push_back(*acceptance);
    }
}

std::vector<Acceptance> Directives::acceptances_of(const Value& function, const Tokens& added) {
    std::vector<Acceptance> acceptances;
    if (function.item) {
        collect(function.item->head, function.body.position(), acceptances);
        collect(added, added.position() + static_cast<std::uint32_t>(added.size()) + 1, acceptances);
    } else {
        collect(function.written, function.body.position() + 1, acceptances);
    }
    return acceptances;
}

void Directives::warn_of_unused(const Crates& crates, std::vector<Diagnostic>& warnings) const {
    for (const RustFile& file : crates.files()) {
        for (const Directive& directive : file.directives) {
            if (used_.contains(&directive) || !crates.is_checked(&file)) continue;
            const DeclarationSite site{file.lines.get(), directive.span};
            warnings.push_back(
                read_directive(directive, file)
                    ? site.warning("this comment belongs to no system that is read",
                                   "put it on the line above the system's function")
                    : site.warning("expected 'allow(ambiguity, OTHER_SYSTEM)' or 'allow(RULE)' after 'rcheck:'",
                                   "the rules are " + join(acceptable_rules(), ", ")));
        }
    }
}

}  // namespace reflectdiff::access::rust

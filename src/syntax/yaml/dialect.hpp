#pragma once

#include "syntax/dialect.hpp"
#include "syntax/yaml/masks.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff::yaml {

inline constexpr TriviaRules trivia_rules{.line_comment = "#", .comment_needs_blank_before = true};

/// What a variety of YAML writes that is not standard.
struct Variety {
    /// The parts of its ObjectHeaders, and the line that declares their handle. Empty if it has none.
    std::string_view header_handle{};
    std::string_view header_suffix{};
    std::string_view header_directive{};
    bool hash_is_text = false;  ///< A `#` inside a plain value starts no comment.
};

/// YAML 1.2 with its core schema, and `<<` from YAML 1.1. Varieties of YAML derive from it.
class YamlDialect : public Dialect {
public:
    explicit constexpr YamlDialect(unsigned variety = 0)
        : Dialect({.id = {Syntax::yaml, variety},
                   .name = "yaml",
                   .title = "YAML",
                   .extensions = known_extensions,
                   .trivia = trivia_rules,
                   .has_tags = true,
                   .has_untyped_scalars = true,
                   .has_anchors = true,
                   .indentation_matters = true,
                   .yaml_cpp_reads_it = true,
                   .document_marker = "---"}) {}

    [[nodiscard]] Likelihood likelihood(const TextClues& clues) const override;
    [[nodiscard]] Sign sign_in(const TextClues& clues, const SyntaxFault& fault) const override;
    [[nodiscard]] bool is_plausible(const Node& root, const TextClues& clues) const override;

    [[nodiscard]] Node read(std::string_view body, Arena& arena, Folds* folds) const override;
    [[nodiscard]] Node unfold(const Node& folded, Arena& arena) const override;
    [[nodiscard]] std::optional<Node> find_without_unfolding(const Node& folded, std::string_view key) const override;
    [[nodiscard]] Node read_keeping_aliases(std::string_view body, Arena& arena) const override;

    [[nodiscard]] std::string_view variant_name(const Node& node) const override;
    [[nodiscard]] bool is_merge_key(const Node& key) const override;
    [[nodiscard]] bool needs_quotes(std::string_view text) const override;
    [[nodiscard]] bool must_stay_plain(const Node& node) const override;

    void set_default_habits(Style& style) const override;
    [[nodiscard]] std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const override;
    [[nodiscard]] std::string spell_tag(const Node& node) const override;
    [[nodiscard]] std::string_view document_separator(std::string_view document) const override;

    void overwrite(const Overwrite& change, TextEditList& edits) const override;
    void add_anchor(const Node& node, const EntryPosition& position, std::string_view anchor,
                    TextEditList& edits) const override;
    [[nodiscard]] Revision revision_of_text(const Node& root, const Revision& revision, Arena& arena) const override;
    [[nodiscard]] std::string file_for_fragment(std::string_view fragment, std::size_t indent) const override;

    /// What a scalar with no quotes and no tag means. The text points into `plain` or `arena`.
    [[nodiscard]] virtual Resolved resolve_plain(std::string_view plain, bool is_key, Arena& arena) const;

    /// What libyaml must not see in a file of this variety.
    [[nodiscard]] virtual Masks find_masks(std::string_view body) const;
    [[nodiscard]] const Variety& variety() const { return variety_; }

protected:
    Variety variety_{};

private:
    static constexpr std::array<std::string_view, 2> known_extensions{"yaml", "yml"};
};

extern const YamlDialect dialect;

}  // namespace reflectdiff::yaml

#pragma once

#include "syntax/builder.hpp"
#include "syntax/folds.hpp"
#include "syntax/yaml/dialect.hpp"
#include "syntax/yaml/skim_anchors.hpp"

namespace reflectdiff::yaml::skimming {

/// Reads the values of a YAML file's documents. A collection is first only checked. If it ends soon it stays folded, and
/// otherwise it is read again into nodes.
///
/// Each function takes the place where something starts, and returns null if it cannot vouch for that. One that reads
/// a value of a block returns the next content, whose column is then `column()`. The others return their value's end.
class ValueSkimmer {
public:
    /// The column of a document's marker, or of the end of the text.
    static constexpr std::ptrdiff_t outside = -1;

    /// With no `folds`, every value gets its node.
    ValueSkimmer(const YamlDialect& yaml_dialect, Arena& arena, Folds* folds)
        : dialect_(yaml_dialect), variety_(yaml_dialect.variety()), arena_(arena), folds_(folds), builder_(yaml_dialect.id, arena, false) {}

    [[nodiscard]] std::ptrdiff_t column() const { return column_; }
    [[nodiscard]] NodeBuilder& builder() { return builder_; }

    /// From the start of a line, goes to the first content at or below it.
    [[nodiscard]] const char* content_from(const char* line);
    /// The same from behind a value, if only trivia is left of its line.
    [[nodiscard]] const char* content_past(const char* end);

    /// For a document that has no marker: its first content.
    [[nodiscard]] const char* read_bare_document(const char* content);
    /// For any other: the end of its `---`.
    [[nodiscard]] const char* read_document(const char* marker_end);
    /// The block collection at `content`, whose entries start in `column`.
    [[nodiscard]] const char* read_collection(const char* content, std::ptrdiff_t column);
    /// The same, only checked. Nothing if it is invalid, or not to be folded.
    [[nodiscard]] std::optional<CheckedSpan> check_collection(const char* content, std::ptrdiff_t column, const Folds& folds);
    [[nodiscard]] bool starts_collection(const char* at) const;

private:
    enum class Pass : std::uint8_t { check, build };
    /// What a value of a block follows.
    enum class Lead : std::uint8_t { key, dash, marker };

    /// A tag and an anchor, of which there is at least one.
    struct Properties {
        const char* begin = nullptr;
        Decoration decoration{};

        [[nodiscard]] bool has_anchor() const { return !decoration.anchor.empty() && !decoration.anchor_is_identity; }
    };

    [[nodiscard]] const char* next_content(const char* line);
    [[nodiscard]] const char* content_after(const char* end);
    [[nodiscard]] const char* read_header(const char* at, Properties& properties);
    template <Pass pass>
    [[nodiscard]] const char* read_properties(const char* at, Properties& properties);
    template <Pass pass>
    [[nodiscard]] const char* block_value(const char* at, std::ptrdiff_t indent, Lead lead, const Properties* properties);
    template <Pass pass>
    [[nodiscard]] const char* decorated_block_value(const char* at, std::ptrdiff_t indent, Lead lead);
    template <Pass pass>
    [[nodiscard]] const char* line_value(const char* at, std::ptrdiff_t indent, const Properties* properties);
    template <Pass pass>
    [[nodiscard]] const char* collection(const char* at, const Properties* properties);
    template <Pass pass>
    [[nodiscard]] const char* entries(const char* at);
    template <Pass pass>
    [[nodiscard]] const char* key(const char* at, bool in_flow);
    template <Pass pass>
    [[nodiscard]] const char* flow_value(const char* at);
    template <Pass pass>
    [[nodiscard]] const char* other_flow_value(const char* at, const Properties* properties);
    template <Pass pass>
    [[nodiscard]] const char* flow_collection(const char* at, const Properties* properties);
    template <Pass pass>
    [[nodiscard]] bool enter(const char* at);
    template <Pass pass>
    void add_scalar(std::string_view content, Form form, const Properties* properties, bool is_key = false);

    [[nodiscard]] Node scalar_node(std::string_view content, Form form, const Properties* properties, bool is_key);
    [[nodiscard]] const char* end_of_key(const char* at, bool in_flow) const;
    [[nodiscard]] const char* alias(const char* at);
    [[nodiscard]] const char* fold(const char* at, const Properties* properties);
    void close(Shape shape, Form form, const char* end, std::ptrdiff_t column, const Properties* properties,
               std::size_t borrowings_before);
    void decorate(Node& node, Decoration decoration, const Properties* properties);

    const YamlDialect& dialect_;
    const Variety& variety_;
    Arena& arena_;
    Folds* folds_;
    NodeBuilder builder_;
    Anchors anchors_;

    const char* line_ = nullptr;
    std::ptrdiff_t column_ = 0;
    const char* value_end_ = nullptr;  ///< Of the last value of a block.
    std::size_t borrowings_ = 0;       ///< The aliases and `<<` so far.
    std::uint64_t written_nodes_ = 0;

    // What is left to a check.
    const char* limit_ = nullptr;
    std::size_t levels_ = 0;
};

}  // namespace reflectdiff::yaml::skimming

#pragma once

#include <deque>
#include <functional>

#include "patch/script.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {

/// What to do with the anchors and aliases that a patch's new values had in their own file.
enum class Aliases : std::uint8_t { write_out, keep };

/// Checks a ValueEdit against a document and turns it into a Revision. The ValueEdit says "in the unit whose id is 7,
/// hp was 10 and becomes 7"; this finds that unit, checks the 10, and says "in entry 3, replace the value of entry 1".
/// No text is touched until every edit has been found, so a patch that does not fit changes nothing, and all its
/// misfits are listed.
///
/// It owns the new values, so it must outlive the Revision.
class EditResolver {
public:
    /// `is_base` says whether this is the very file that the patch was made from. There no edit has to prove whom
    /// it is meant for.
    EditResolver(const Document& document, const EditStage& stage, std::function<bool()> is_base,
                 Aliases aliases = Aliases::write_out);

    /// The Revision is of use only if there are no misfits.
    [[nodiscard]] Revision resolve(const Node& root);
    [[nodiscard]] const std::vector<Diagnostic>& misfits() const { return misfits_; }
    /// Whether any new value had anchors or aliases.
    [[nodiscard]] bool met_aliases() const { return met_aliases_; }

private:
    Revision resolve(const ValueEdit& edit, const Node& node);
    void by_index(const ValueEdit& edit, const Node& list, Revision& revision);
    void by_x_and_y(const ValueEdit& edit, const Node& list, std::size_t width, Revision& revision);
    std::optional<std::size_t> width_of_grid(const ValueEdit& edit, const Node& list);
    bool has_marks(const EntryEdit& entry, const Node& node);
    void by_key(const ValueEdit& edit, const Node& container, Revision& revision);
    void edit_existing(const EntryEdit& entry, const Node& container, std::size_t index, Revision& revision);
    Revision::Addition addition_for(const EntryEdit& entry, std::optional<std::size_t> index);
    void expect(const StoredValue& expected, const Node& found);
    SpelledValue spelled_value_of(const StoredValue& stored);
    std::optional<SpelledValue> spliced(const Splice& splice, const Node& node);
    void require_known_form(const Node& value, const Node* guide, const Node& at);
    void misfit(const Node& at, std::string message);

    const Document& document_;
    const EditStage& stage_;
    std::function<bool()> is_base_;
    Aliases aliases_;
    bool met_aliases_ = false;
    bool same_layout_;
    bool lacks_type_names_;  ///< The file has them, and the files that the patch was made from had none.
    Path path_;
    const Node* holder_ = nullptr;  ///< The nearest map around the value that is being resolved.
    ValueHasher hasher_;
    std::deque<Document> values_;
    std::deque<StoredValue> spliced_strings_;
    Arena arena_;
    std::optional<LineIndex> lines_;
    std::vector<Diagnostic> misfits_;
    Hash checksum_ = 0;
    Hash tags_checksum_ = 0;
    std::size_t withheld_ = 0;
};

}  // namespace reflectdiff

#pragma once

#include <deque>
#include <functional>

#include "patch/script.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {

/// Checks an Edit against a document and turns it into a Revision. It owns the new values, so it must outlive that.
class Resolver {
public:
    /// `is_base` says whether this is the very file that the patch was made from. It is asked only if a list edit
    /// cannot prove its place otherwise.
    Resolver(const Document& document, const EditStage& stage, std::function<bool()> is_base);

    /// The Revision is of use only if there are no misfits.
    [[nodiscard]] Revision resolve(const Node& root);
    [[nodiscard]] const std::vector<Diagnostic>& misfits() const { return misfits_; }

private:
    Revision resolve(const Edit& edit, const Node& node);
    void by_index(const Edit& edit, const Node& list, Revision& revision);
    void by_key(const Edit& edit, const Node& container, Revision& revision);
    void edit_existing(const EntryEdit& entry, const Node& container, std::size_t index, Revision& revision);
    Revision::Addition addition_for(const EntryEdit& entry, std::optional<std::size_t> index);
    void expect(const Literal& expected, const Node& found);
    Piece piece_of(const Literal& literal);
    void misfit(const Node& at, std::string message);

    const Document& document_;
    const EditStage& stage_;
    std::function<bool()> is_base_;
    bool same_layout_;
    Path path_;
    ValueHasher hasher_;
    std::deque<Document> values_;
    std::optional<LineIndex> lines_;
    std::vector<Diagnostic> misfits_;
    Hash checksum_ = 0;
    std::size_t withheld_ = 0;
};

}  // namespace reflectdiff

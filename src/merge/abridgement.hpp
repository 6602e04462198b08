#pragma once

#include <memory>
#include <optional>

#include "merge/merge.hpp"

namespace reflectdiff {

/// Three files of objects with those left out that nobody changed, so that the work of a merge follows the changes. Each
/// run of them is cut down to the header of its last object, its *stub*:
///
///     --- !u!1 &10     changed           --- !u!1 &10
///     GameObject: ...                    GameObject: ...
///     --- !u!4 &11     unchanged    =>
///     Transform: ...
///     --- !u!1 &20     unchanged         --- !u!1 &20
///     GameObject: ...
///
/// A stub holds the run's place in the order, and its object's id. The abridged files are merged and checked as any
/// others are, and then each stub is replaced by its run. merge/relevance.hpp says what must stay for that to be right.
class Abridgement {
public:
    /// Nothing if the files or their schema are not of that kind, or if little could be left out.
    [[nodiscard]] static std::optional<Abridgement> of(const MergeInputs& files, const Reflector& reflector);

    /// Places in them have the line numbers of the whole files.
    [[nodiscard]] const MergeInputs& inputs() const { return inputs_; }

    /// The result for the whole files. Nothing if those must be merged after all.
    [[nodiscard]] std::optional<MergeResult> expand(MergeResult abridged) const;

private:
    struct Omissions;

    Abridgement(MergeInputs inputs, std::shared_ptr<const Omissions> omissions)
        : inputs_(std::move(inputs)), omissions_(std::move(omissions)) {}

    MergeInputs inputs_;
    std::shared_ptr<const Omissions> omissions_;
};

}  // namespace reflectdiff

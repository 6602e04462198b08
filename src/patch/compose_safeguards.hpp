#pragma once

#include "patch/script.hpp"

/// A safeguard holds before and after its own patch. In a composed patch it has to hold before the first and after the
/// second, so the other patch must not have changed what it rests on.
namespace reflectdiff {

/// Thrown where two edits cannot become one. The composed patch then keeps both as stages.
struct CannotJoin {};

enum class FoundBy : std::uint8_t { key, index };

/// The proof for an entry that both patches edit: what their proofs have in common.
[[nodiscard]] Boxed<Proof> joined_proof(const Boxed<Proof>& first, const Boxed<Proof>& second, FoundBy found_by);

/// For two edits of one list by index.
void join_list_safeguards(const ValueEdit& first, const ValueEdit& second, ValueEdit& joined);

/// Gives `first` the referents and reassigned ids of both stages. Changes nothing if it throws.
void join_referents(EditStage& first, const EditStage& second);

}  // namespace reflectdiff

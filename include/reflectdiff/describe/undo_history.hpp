#pragma once

#include <concepts>
#include <cstddef>
#include <vector>

#include "reflectdiff/describe/objects.hpp"

namespace reflectdiff {

/// Undo and redo for an object in memory. It keeps one copy of the object, and a patch for each step. Every described
/// member comes back exactly, whatever its `tolerance` or `ignore`; the others are left alone.
///
///     UndoHistory history(player);
///     player.health = 75;
///     history.record(player);
///     history.undo(player);      // 100 again
///
/// `undo` and `redo` first record any edits that are not recorded yet, so none is lost.
template <Reflected T>
    requires std::copyable<T>
class UndoHistory {
public:
    explicit UndoHistory(T start) : recorded_(std::move(start)) {}

    /// Makes one step of all that has changed, and drops the steps that could have been redone. False if nothing has.
    bool record(const T& object) {
        const Diff changes = describe_detail::diff_objects(recorded_, object, true);
        if (changes.empty()) return false;
        Patch step = changes.patch();
        recorded_ = object;
        steps_.erase(steps_.begin() + static_cast<std::ptrdiff_t>(done_), steps_.end());
        steps_.push_back(std::move(step));
        ++done_;
        return true;
    }

    /// Both return false, and leave the object alone, if there is no such step.
    bool undo(T& object) {
        record(object);
        if (done_ == 0) return false;
        take(steps_[done_ - 1].inverse(), object);
        --done_;
        return true;
    }

    bool redo(T& object) {
        record(object);
        if (done_ == steps_.size()) return false;
        take(steps_[done_], object);
        ++done_;
        return true;
    }

    /// How many of the recorded steps can be undone, and how many redone.
    [[nodiscard]] std::size_t undoable() const { return done_; }
    [[nodiscard]] std::size_t redoable() const { return steps_.size() - done_; }
    /// The patch of each, oldest first.
    [[nodiscard]] const std::vector<Patch>& steps() const { return steps_; }

private:
    void take(const Patch& step, T& object) {
        reflectdiff::apply(step, object);
        recorded_ = object;
    }

    T recorded_;
    std::vector<Patch> steps_;
    std::size_t done_ = 0;
};

}  // namespace reflectdiff

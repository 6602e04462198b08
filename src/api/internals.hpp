#pragma once

#include <functional>
#include <span>
#include <vector>

#include "diff/comparison.hpp"
#include "patch/script.hpp"
#include "reflectdiff/diff.hpp"
#include "reflectdiff/review.hpp"
#include "syntax/document.hpp"

/// What the public classes hide. Only the files of this folder include this.
namespace reflectdiff {

struct Comparison;

struct Snapshot::State {
    Document document;
};

struct Patch::State {
    mutable PatchScript script;  ///< Changed only by `Internals::take`, when no other Patch shares it.
};

struct PatchFile::State {
    Document document;
    Format format;
};

/// The way between the public classes and what they hide.
struct Internals {
    using DiffState = Diff::State;

    static Snapshot wrap(Document document) { return Snapshot(Snapshot::State{std::move(document)}); }
    static Patch wrap(PatchScript script) { return Patch(Patch::State{std::move(script)}); }
    static PatchFile wrap(Document document, Format format) {
        return PatchFile(PatchFile::State{std::move(document), format});
    }
    static Diff wrap(DiffState state);
    /// For a comparison that is fit for every format as it is.
    static Diff wrap(Comparison comparison);
    /// With its runs of numbers apart.
    static std::shared_ptr<const Comparison> comparison_of(const Diff& diff);

    static const Document& of(const Snapshot& snapshot) { return snapshot.state_->document; }
    static const PatchScript& of(const Patch& patch) { return patch.state_->script; }
    static const PatchFile::State& of(const PatchFile& file) { return *file.state_; }
    static const FileReport::State& of(const FileReport& report);

    /// Calls `use` with a comparison that is fit for this format: the Diff's own if that is, or else a new one.
    static void with_comparison(const Diff& changes, Format format, const WriteOptions& options,
                                const std::function<void(const Comparison&)>& use);

    static std::vector<Document> of(std::span<const Snapshot> snapshots) {
        std::vector<Document> documents;
        for (const Snapshot& snapshot : snapshots) documents.push_back(of(snapshot));
        return documents;
    }

    /// Moves the script out if no other Patch shares it, and copies it otherwise.
    static PatchScript take(Patch patch) {
        const std::shared_ptr<const Patch::State> state = std::move(patch.state_);
        if (state.use_count() > 1) return state->script;
        return std::move(state->script);
    }
};

}  // namespace reflectdiff

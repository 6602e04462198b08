// The steps:
//
//  1. Bring the three files to one numbering of entities and of tables, decode their grids, and carry over theirs'
//     comments.
//  2. Merge the values, letting ours win each conflict. If there was any, merge again, letting theirs win. Each result
//     gets its final numbers and encodings, and its computed numbers are worked out.
//  3. If either result has a defect that neither side has, put the entities at fault in dispute and go back to 2. Each
//     round gives more to the winner, and in the end that is its whole file, which has no such defect.
//  4. Audit both results against what the sides changed.
//  5. Put markers round the lines in which the two results differ. Both are whole, checked files, which is why either
//     side of the markers is sound.
#include "merge/merge.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "merge/aliases.hpp"
#include "merge/audit.hpp"
#include "merge/comments.hpp"
#include "merge/computed.hpp"
#include "merge/lines.hpp"
#include "merge/markers.hpp"
#include "merge/possible_references.hpp"
#include "merge/soundness.hpp"
#include "merge/values.hpp"
#include "merge/working_form.hpp"
#include "reflect/transcribe.hpp"
#include "schema/validate.hpp"
#include "syntax/equality.hpp"
#include "merge/abridgement.hpp"

namespace reflectdiff {
namespace {

/// A merge by lines also carries what lies between values, such as blank lines and the order of keys. It is used if it
/// has the very values that the merge by value arrived at.
Document as_lines_would_have_it(const MergeInputs& originals, const Document& merged) {
    std::optional<std::string> text =
        merge_lines(originals.base.source().text(), originals.ours.source().text(), originals.theirs.source().text());
    if (!text || *text == merged.source().text()) return merged;
    try {
        const Document by_lines = merged.with_text(std::move(*text));
        return same_value(by_lines.root(), merged.root()) ? by_lines : merged;
    } catch (const Error&) {
        return merged;
    }
}

enum class Aliases : std::uint8_t { kept, written_out };

class Merge {
public:
    Merge(const MergeInputs& originals, const CommonNumbering& numbering, const Reflector& reflector,
          const MergeOptions& options, Aliases aliases)
        : originals_(originals),
          numbering_(numbering),
          reflector_(reflector),
          options_(options),
          aliases_(aliases),
          form_(numbering.inputs(), reflector),
          files_(prepared(form_.inputs())),
          recomputer_(numbering.inputs(), reflector),
          disputes_(numbering, reflector) {
        for (const Side side : ours_and_theirs) possible_references_[side].emplace(side, numbering, reflector);
    }

    MergeResult run() {
        if (form_.tables() && form_.tables()->table_with_unreadable_uses()) {
            conflicts_.push_back({"conflict: this table was changed, and a grid that uses it cannot be decoded",
                                  {.file = originals_.ours.source().name()},
                                  to_string(*form_.tables()->table_with_unreadable_uses())});
            return choose_between_files();
        }
        passes_.ours = pass(Side::ours);
        record(passes_.ours->conflicts);
        dispute_doubtful_references();
        const bool can_merge = dispute_until_sound() && passes_audit();
        if (!can_merge) return choose_between_files();

        Alternatives results{result_for(Side::ours), result_for(Side::theirs)};
        if (!has_conflicts()) results.ours = results.theirs = as_lines_would_have_it(originals_, results.ours);
        offer_possible_references(results);
        const bool shows_base = options_.conflict_style == ConflictStyle::diff3 && !options_.prefer;
        if (shows_base && (has_conflicts() || !doubts_.empty())) results.base = with_conflicts_as_in_base();
        notes_.insert(notes_.begin(), numbering_.notes().begin(), numbering_.notes().end());
        return finish(results);
    }

private:
    /// The outcome of merging the values once, for one winner.
    struct Pass {
        Document merged;  ///< In the working form, under the common ids.
        CommonNumbering::Settled settled;
        std::vector<Conflict> conflicts;
        std::set<LostEntry> lost_entries;
    };

    [[nodiscard]] MergeInputs prepared(const MergeInputs& numbered) const {
        MergeInputs files = aliases_ == Aliases::kept ? keeping_aliases(numbered).value_or(numbered) : numbered;
        const Document ours = with_their_comments(files, reflector_);
        // The base gets them too, so that they do not look like changes of ours.
        if (ours.source().text() != files.ours.source().text())
            files.base = with_their_comments({files.base, files.base, files.theirs}, reflector_);
        files.ours = ours;
        return files;
    }

    [[nodiscard]] Pass pass(Side winner) const { return pass(form_, files_, winner); }

    [[nodiscard]] Pass pass(const WorkingForm& form, const MergeInputs& files, Side winner) const {
        Referee referee(files, numbering_, disputes_, winner);
        ValueMerger merger(files, reflector_, referee);
        const Document merged = merger.run();
        const Document expanded = merged.keeps_aliases() ? Document::parse(merged.source(), merged.syntax()) : merged;
        TableNumbering::Restored restored = form.restore(expanded);
        CommonNumbering::Settled settled = numbering_.settle(restored.document, merger.index_lists());
        settled.document = recomputer_.recomputed(settled.document);
        return {merged, std::move(settled), referee.conflicts(), std::move(restored.lost)};
    }

    [[nodiscard]] bool has_conflicts() const { return !conflicts_.empty(); }
    [[nodiscard]] const Pass& pass_for(Side winner) const { return passes_[winner] ? *passes_[winner] : *passes_.ours; }
    [[nodiscard]] const Document& result_for(Side winner) const { return pass_for(winner).settled.document; }

    /// Changes to several parts of an object that the other side deleted are one conflict.
    void record(const std::vector<Conflict>& conflicts) {
        for (const auto& [diagnostic, entity, scope] : conflicts) {
            if (scope == Conflict::Scope::deletion && !disputes_.add(*entity)) continue;
            if (scope == Conflict::Scope::whole_entity) undivided_.insert(*entity);
            if (scope == Conflict::Scope::whole_entity && numbering_.is_in(Side::base, *entity)) disputes_.add(*entity);
            if (entity) conflicted_.insert(*entity);
            (diagnostic.severity == Severity::error ? conflicts_ : notes_).push_back(diagnostic);
        }
    }

    [[nodiscard]] std::string about(const EntityKey& entity, std::string_view message) const {
        const std::string name = numbering_.name_of(entity);
        return fmt::format("conflict: {}{}{}", name, name.empty() ? "" : ": ", message);
    }

    void dispute_target(const EntityKey& target, Diagnostic conflict) {
        undivided_.insert(target);
        if (disputes_.add(target) && !conflicted_.contains(target)) conflicts_.push_back(std::move(conflict));
    }

    /// For an entity that one side began to refer to, while the other may have put something else in its place.
    void dispute_doubtful_references() {
        for (const Side side : ours_and_theirs) {
            const std::string message = fmt::format(
                "{} added a reference to this entity, and what {} has in its place is not surely the same thing",
                name_of(side), name_of(opposite(side)));
            for (const EntityKey& target : disputes_.doubtful_targets_of(side))
                dispute_target(target, {about(target, message), numbering_.place_of(side, target)});
            for (auto& [target, conflict] : possible_references_[side]->endangered())
                dispute_target(target, std::move(conflict));
        }
    }

    /// The entry of a table that one side removed and the other uses goes with the winner, and so do all its uses.
    /// Returns false if it was in dispute already.
    bool dispute_entry(const LostEntry& entry) {
        if (!disputed_entries_.insert(entry).second) return false;
        const Document& file = files_[entry.keeper];
        const TableNumbering::Mentions mentions = form_.tables()->mentions_of(entry, file);
        const Value root = roots_of(files_, reflector_)[entry.keeper];
        disputes_.add(entry.keeper, root, mentions.entries);
        disputes_.add(entry.keeper, root, mentions.uses);
        const Locator locator(file, originals_[entry.keeper]);
        conflicts_.push_back(
            {fmt::format("conflict: {} uses this entry, which {} removed or cut short", name_of(entry.keeper),
                         name_of(opposite(entry.keeper))),
             mentions.entries.empty() ? Place{.file = file.source().name()} : locator.place_of(mentions.entries[0]),
             to_string(mentions.table_path)});
        return true;
    }

    /// A defect that only one winner's result has follows from a conflict that has its message already.
    void report(const Defect& defect, const std::vector<Defect>& of_other_result) {
        const auto is_explained = [&](const std::string& id) {
            return disputes_.contains({defect.space, id}) || conflicted_.contains({defect.space, id});
        };
        const auto is_this = [&](const Defect& other) { return is_same_defect(defect, other); };
        const bool stands_alone = defect.kind == Defect::Kind::undone_deletion;
        if (has_conflicts() &&
            (is_explained(defect.ids[0]) || !(stands_alone || std::ranges::any_of(of_other_result, is_this))))
            return;
        conflicts_.push_back(defect.diagnostic);
        conflicts_.back().message =
            about({defect.space, defect.ids[0]},
                  defect.diagnostic.message + (stands_alone ? "" : ", once both sides are merged"));
    }

    /// Returns false if the defects are of a kind that no dispute about entities can mend.
    bool widen_disputes(const Three<std::vector<Defect>>& defects) {
        bool is_wider = false;
        for (const Side side : ours_and_theirs) {
            for (const Defect& defect : defects[side]) {
                const bool is_of_entities = !defect.space.empty();
                if (is_of_entities || !has_conflicts()) report(defect, defects[opposite(side)]);
                if (!is_of_entities) return false;
                const std::size_t at_fault = defect.blames_all() ? defect.ids.size() : 1;
                for (std::size_t k = 0; k < at_fault; ++k) is_wider |= disputes_.add({defect.space, defect.ids[k]});
            }
        }
        if (is_wider) return true;
        for (const Side side : ours_and_theirs) {
            for (const Defect& defect : defects[side]) is_wider |= disputes_.add({defect.space, defect.ids.back()});
        }
        return is_wider;
    }

    bool dispute_until_sound() {
        constexpr int most_rounds = 12;
        const SoundnessCheck soundness(originals_, numbering_, reflector_);
        for (int round = 0; round < most_rounds; ++round) {
            if (!disputes_.empty()) passes_.ours = pass(Side::ours);
            if (has_conflicts()) passes_.theirs = pass(Side::theirs);
            std::set<LostEntry> lost = passes_.ours->lost_entries;
            if (passes_.theirs) lost.insert(passes_.theirs->lost_entries.begin(), passes_.theirs->lost_entries.end());
            if (!std::ranges::all_of(lost, [&](const LostEntry& entry) { return dispute_entry(entry); })) break;
            if (!lost.empty()) continue;
            Three<std::vector<Defect>> defects{.ours = soundness.new_defects(passes_.ours->settled)};
            defects.theirs = passes_.theirs ? soundness.new_defects(passes_.theirs->settled) : defects.ours;
            for (const Side side : ours_and_theirs) {
                const auto add = [&](std::vector<Defect> more) {
                    std::ranges::move(more, std::back_inserter(defects[side]));
                };
                add(soundness.undone_deletions(pass_for(side).settled, side));
                if (has_conflicts() && numbering_.has_entities()) add(soundness.orphans(pass_for(side).settled));
            }
            if (defects.ours.empty() && defects.theirs.empty()) return true;
            if (!widen_disputes(defects)) break;
        }
        return false;
    }

    bool passes_audit() {
        const Triple roots = roots_of(files_, reflector_);
        return std::ranges::all_of(ours_and_theirs, [&](Side side) {
            const Document& merged = pass_for(side).merged;
            const bool is_one_document = are_streams(files_) && merged.root().form() != Form::stream;
            const Value result = reflector_.unfiltered_root(is_one_document ? merged.stream() : merged.root());
            const std::optional<Path> fault = audit({roots.base, roots[side], roots[opposite(side)], result});
            if (fault)
                conflicts_.push_back(
                    {fmt::format("conflict: a merge would not hold just what {} changed here", name_of(side)),
                     {.file = originals_.ours.source().name()},
                     to_string(*fault)});
            return !fault;
        });
    }

    [[nodiscard]] Document with_conflicts_as_in_base() const {
        try {
            return pass(Side::base).settled.document;
        } catch (const Error&) {
            // It is only shown, so an alias that cannot stand there must not cost the merge.
            return originals_.base;
        }
    }

    MergeResult choose_between_files() {
        notes_.clear();
        conflicts_.back().hint =
            "no part of this can be settled alone, so the choice is between the two files as they are";
        return finish(
            {.ours = originals_.ours, .theirs = originals_.theirs, .base = originals_.base, .is_one_choice = true});
    }

    /// Between the markers, the side that wrote such a value has it as written, and the other has it moved.
    void offer_possible_references(Alternatives& results) {
        for (const Side side : ours_and_theirs) {
            const auto found = possible_references_[side]->moved(pass_for(opposite(side)).settled.indices);
            if (found.conflicts.empty()) continue;
            MergeInputs moved = numbering_.inputs();
            moved[side] = found.document;
            // Where both sides wrote one number, the moved one differs from the other side's, and must win to be seen.
            const Side winner = has_conflicts() ? opposite(side) : side;
            if (!options_.prefer && !disputes_.has_texts()) {
                const WorkingForm form(moved, reflector_);
                (side == Side::ours ? results.theirs : results.ours) =
                    pass(form, prepared(form.inputs()), winner).settled.document;
            }
            doubts_.insert(doubts_.end(), found.conflicts.begin(), found.conflicts.end());
        }
    }

    MergeResult finish(Alternatives results) {
        MergeResult result{
            .bytes = {}, .messages = std::move(notes_), .had_conflicts = has_conflicts() || !doubts_.empty()};
        const Encoding encoding = originals_.ours.source().encoding();
        if (options_.prefer || !result.had_conflicts) {
            result.bytes = (options_.prefer == Side::theirs ? results.theirs : results.ours).source().bytes();
        } else {
            if (options_.conflict_style != ConflictStyle::diff3) results.base.reset();
            result.bytes = encode(with_markers(results, undivided_, reflector_, options_.marker_size), encoding);
        }
        for (Diagnostic& conflict : conflicts_) {
            if (options_.prefer) conflict.severity = Severity::note;
            if (options_.prefer) conflict.message += options_.prefer == Side::ours ? "; kept ours" : "; took theirs";
            result.messages.push_back(std::move(conflict));
        }
        result.messages.insert(result.messages.end(), doubts_.begin(), doubts_.end());
        return result;
    }

    const MergeInputs& originals_;
    const CommonNumbering& numbering_;
    const Reflector& reflector_;
    const MergeOptions& options_;
    Aliases aliases_;
    WorkingForm form_;
    MergeInputs files_;
    Recomputer recomputer_;
    Disputes disputes_;
    std::set<LostEntry> disputed_entries_;
    Three<std::optional<PossibleReferences>> possible_references_{};
    Three<std::optional<Pass>> passes_{};  ///< There is none for theirs until there is a conflict.
    std::set<EntityKey> conflicted_;       ///< The entities that have a conflict inside.
    std::set<EntityKey> undivided_;        ///< Those that the winner has whole.
    std::vector<Diagnostic> notes_;
    std::vector<Diagnostic> conflicts_;
    std::vector<Diagnostic> doubts_;  ///< About possible references. To prefer a side does not answer these.
};

/// Aliases stay as they are written, where that can be done.
MergeResult merge_with_aliases(const MergeInputs& files, const std::function<MergeResult(Aliases)>& merge_with) {
    const auto is_equal = [&](Side a, Side b) { return same_value(files[a].root(), files[b].root()); };
    std::string obstacle = "the files do not use their anchors alike";
    try {
        if (keeping_aliases(files)) {
            MergeResult result = merge_with(Aliases::kept);
            const bool only_sharing_differs = is_equal(Side::base, Side::ours) || is_equal(Side::base, Side::theirs) ||
                                              is_equal(Side::ours, Side::theirs);
            if (!result.had_conflicts || !only_sharing_differs) return result;
            obstacle = "one side changed nothing but which values are shared";
        }
    } catch (const Error&) {
        obstacle = "an alias would have lost its anchor";
    }
    MergeResult result = merge_with(Aliases::written_out);
    result.messages.push_back(
        {.message = obstacle + ", so aliases were merged by their values, and some may now be copies",
         .place = {.file = files.ours.source().name()},
         .severity = Severity::note});
    return result;
}

MergeResult merge_files(const MergeInputs& files, const Reflector& reflector, const MergeOptions& options) {
    const CommonNumbering numbering(files, reflector, options.match);
    const auto merge_with = [&](Aliases aliases) { return Merge(files, numbering, reflector, options, aliases).run(); };
    return have_aliases(files) ? merge_with_aliases(files, merge_with) : merge_with(Aliases::written_out);
}

}  // namespace

bool MergeResult::is_clean() const {
    return std::ranges::find(messages, Severity::error, &Diagnostic::severity) == messages.end();
}

MergeResult merge(const MergeInputs& inputs, const std::shared_ptr<const Reflector>& reflector,
                  const MergeOptions& options) {
    const auto& [base, ours, theirs] = inputs;
    for (const Side side : all_files) enforce(inputs[side], *reflector);
    if (theirs.source().text() == base.source().text() || theirs.source().text() == ours.source().text())
        return {ours.source().bytes()};
    if (ours.source().text() == base.source().text()) return {theirs.source().bytes()};

    const MergeInputs originals{in_data_model_of(base, ours, *reflector), ours,
                                in_data_model_of(theirs, ours, *reflector)};
    const bool may_abridge = options.may_abridge && options.match != Match::content;
    if (const auto abridgement = may_abridge ? Abridgement::of(originals, *reflector) : std::nullopt) {
        if (auto result = abridgement->expand(merge_files(abridgement->inputs(), *reflector, options)))
            return std::move(*result);
    }
    return merge_files(originals, *reflector, options);
}

}  // namespace reflectdiff

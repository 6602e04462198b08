#include "merge/resolve/resolver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "merge/markers.hpp"
#include "merge/resolve/describer.hpp"
#include "merge/resolve/selection.hpp"
#include "schema/validate.hpp"
#include "syntax/edit/fragment.hpp"

namespace reflectdiff::resolve {
namespace {

/// `parsed` keeps the value alive.
SpelledValue typed_value(std::string_view typed, const Document& file, std::vector<Document>& parsed) {
    const std::string_view text = trim(typed);
    const auto refusal = [&](std::string_view detail) {
        return Error(fmt::format("expected one {} value, found '{}'{}", file.dialect().title, text, detail));
    };
    try {
        parsed.push_back(parse_fragment(text, file.dialect().id, 0));
    } catch (const Error& error) {
        throw refusal(": " + error.diagnostics().front().message);
    }
    const Node value = fragment_value(parsed.back(), text);
    if (text.empty() || value.shape() == Shape::absent || value.form() == Form::stream ||
        (value.dialect().is_lenient && !file.dialect().is_lenient))
        throw refusal("");
    // Such as the `#b` of YAML's `a #b`, which would be lost.
    if (!contains(text, '\n') && trim(value.source()) != text) throw refusal(": a part of it would be a comment");
    return {value, value.source()};
}

/// A place in a result means nothing to somebody who has only the marked file, so the path must do.
Diagnostic about_result(Diagnostic diagnostic, std::string_view lead) {
    diagnostic.message.insert(0, lead);
    diagnostic.place = {.file = diagnostic.place.file};
    return diagnostic;
}

/// A name need not be a path.
std::optional<Path> as_path(std::string_view place) {
    try {
        return parse_path(place);
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The defects of one file, ready to be looked up.
struct DefectIndex {
    explicit DefectIndex(const std::vector<Defect>& defects) {
        for (const Defect& defect : defects) {
            identities.insert(identity_of(defect));
            ++counts[defect.kind];
        }
    }

    std::set<DefectIdentity> identities;
    std::map<Defect::Kind, std::size_t> counts;
};

}  // namespace

Resolver::Resolver(MarkedFile file, std::shared_ptr<const Reflector> reflector, const PartNamer& namer)
    : file_(std::move(file)), reflector_(std::move(reflector)) {
    if (file_.ours.source().text() == file_.theirs.source().text()) return;
    forks_.emplace(file_.ours, file_.theirs, file_.base, *reflector_);
    mixer_.emplace(*forks_);
    const BothObjectPaths paths{std::nullopt, ObjectPaths(*forks_, Side::ours), ObjectPaths(*forks_, Side::theirs)};
    groups_ = group_parts(*forks_, paths, *mixer_);
    Describer describer(*forks_, paths, knows_base(), namer);
    for (const Group& group : groups_) conflicts_.push_back(describer.describe(group));
}

std::vector<std::size_t> Resolver::find(std::string_view place) const {
    if (!forks_) return {};
    const std::optional<Path> path = as_path(place);
    const std::vector<bool> is_at_path = path ? parts_at(*forks_, *path) : std::vector<bool>();
    // A path comes first, so that one which was copied from a list never finds an object of that name too.
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < groups_.size() && path; ++i) {
        if (std::ranges::any_of(groups_[i], [&](const Fork* part) { return is_at_path[part->number]; }))
            found.push_back(i);
    }
    if (!found.empty()) return found;
    for (std::size_t i = 0; i < conflicts_.size(); ++i) {
        if (std::ranges::any_of(conflicts_[i].parts, [&](const ConflictPart& part) { return is_named(part, place); }))
            found.push_back(i);
    }
    return found;
}

void Resolver::require_fit(const Document& edited) const {
    constexpr std::size_t most = 10'000;
    std::set<std::string> known;
    for (const Document* side : {&file_.ours, &file_.theirs}) {
        for (const Diagnostic& mismatch : validate(*side, *reflector_, most)) known.insert(mismatch.message);
    }
    for (const Diagnostic& mismatch : validate(edited, *reflector_, most)) {
        if (mismatch.severity == Severity::error && !known.contains(mismatch.message))
            throw Error(about_result(mismatch, "the new value does not fit: "));
    }
}

Document Resolver::mixed(std::span<const ConflictChoice> choices, Side for_open) const {
    if (!forks_) return file_.ours;
    Picks picks(forks_->all().size());
    std::vector<Document> typed;
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        const auto& [side, value] = choices[i];
        Pick pick{side == Prefer::neither ? for_open : side == Prefer::ours ? Side::ours : Side::theirs};
        if (value && !conflicts_[i].is_editable)
            throw Error("only a side can be taken for " + conflicts_[i].parts.front().name());
        if (value) pick = {Side::ours, typed_value(*value, file_.ours, typed)};
        for (const Fork* part : groups_[i]) picks[part->number] = pick;
    }
    const Mix mix = mixer_->mix(picks);
    if (!mix.defects.empty())
        throw Error(about_result(mix.defects.front().diagnostic, "these choices would break the file: "));
    if (!typed.empty()) require_fit(*mix.document);
    return *mix.document;
}

/// Each side of the markers was sound when it was written, but whoever keeps an object by hand may leave the markers
/// round its parent's list of children. The other side of those is then unsound.
std::vector<Diagnostic> Resolver::check_inherited_defects(const Document& result) const {
    const std::vector<Defect> defects = check_integrity(result, *reflector_);
    if (defects.empty()) return {};
    const bool knows_sides = !file_.merged_sides.empty();
    DefectIndex own(defects);
    DefectIndex ours(check_integrity(knows_sides ? file_.merged_sides[0] : file_.ours, *reflector_));
    DefectIndex theirs(check_integrity(knows_sides ? file_.merged_sides[1] : file_.theirs, *reflector_));
    std::vector<Diagnostic> found;
    for (const Defect& defect : defects) {
        const bool is_ours = ours.identities.contains(identity_of(defect));
        const bool is_theirs = theirs.identities.contains(identity_of(defect));
        if (knows_sides ? is_ours || is_theirs : is_ours && is_theirs) continue;
        // An old defect is not recognised if the merge gave its entity another id.
        const bool is_new =
            knows_sides && own.counts[defect.kind] > ours.counts[defect.kind] + theirs.counts[defect.kind];
        Diagnostic diagnostic = defect.diagnostic;
        diagnostic.hint = "if part of a conflict was settled by hand, the rest of it must come from the same side";
        if (is_new) throw Error(about_result(diagnostic, "the result would have a fault that neither side had: "));
        diagnostic.severity = Severity::warning;
        found.push_back(std::move(diagnostic));
    }
    return found;
}

std::string Resolver::marked(const Document& ours, const Document& theirs) const {
    std::set<EntityKey> undivided;
    for (const Fork& fork : forks_->all()) {
        if (fork.kind == Fork::Kind::whole && fork.entity) undivided.insert(*fork.entity);
    }
    const Alternatives alternatives{
        .ours = ours, .theirs = theirs, .base = file_.base_between_markers, .skips_settled = true};
    return encode(with_markers(alternatives, undivided, *reflector_, file_.marker_size), ours.source().encoding());
}

MergeOutcome Resolver::settle(std::span<const ConflictChoice> choices) const {
    if (choices.size() != conflicts_.size())
        throw Error(fmt::format("expected {}, found {}", count_of(conflicts_.size(), "choice"), choices.size()));
    const Document ours = mixed(choices, Side::ours);
    if (std::ranges::none_of(choices, &ConflictChoice::is_open))
        return {ours.source().bytes(), check_inherited_defects(ours)};

    MergeOutcome outcome{marked(ours, mixed(choices, Side::theirs))};
    for (std::size_t i = 0; i < choices.size(); ++i) {
        const ConflictPart& part = conflicts_[i].parts.front();
        if (choices[i].is_open())
            outcome.messages.push_back({fmt::format("conflict: {}: {}", part.name(), conflicts_[i].summary),
                                        {.file = ours.source().name()},
                                        part.path});
    }
    return outcome;
}

}  // namespace reflectdiff::resolve

#include "merge/candidates.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "diff/subsequence.hpp"
#include "merge/cells.hpp"
#include "merge/container_rules.hpp"
#include "merge/order.hpp"
#include "merge/wording.hpp"
#include "reflect/entities.hpp"
#include "reflect/tables.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

Hash tiebreak_of(const Value& list, std::size_t index) {
    const auto& path = list.get(&Attributes::tiebreak);
    const std::optional<Node> field = path ? find_at(list.node().value(index), *path) : std::nullopt;
    const std::string_view text = field ? unwrapped(*field).text() : std::string_view();
    const auto& until = list.get(&Attributes::until);
    return hash_bytes(until ? text.substr(0, text.find(*until)) : text);
}

class CandidateFinder {
public:
    CandidateFinder(const Triple& containers, const MergeLocation& location, Referee& referee)
        : containers_(containers),
          location_(location),
          referee_(referee),
          space_(containers.ours.defines()),
          is_sorted_by_id_(space_ && referee.numbering().is_sorted(*space_)),
          is_sorted_(is_sorted_by_id_ || is_sorted_on_both_sides(containers)),
          ours_(descend(Side::ours)),
          theirs_(descend(Side::theirs)) {}

    Candidates run() {
        shared_inserts_ = find_shared_inserts();
        const bool sides_agree =
            containers_.ours.node().is_list() && same_value(containers_.ours.node(), containers_.theirs.node());
        if (const std::optional<std::string> doubt = sides_agree ? std::nullopt : doubt_about_all())
            return {.whole_from = referee_.decide(Side::ours, containers_.ours, location_, *doubt)};

        const OrderMerger merger(ours_, theirs_, shared_inserts_);
        Candidates candidates{.entries = choose_order(merger),
                              .has_repeated_keys = containers_.ours.node().is_map() && theirs_.alignment.repeats};
        for (Origin& entry : candidates.entries)
            entry.base = entry.is_in(Side::ours) ? ours_.source(entry.ours) : theirs_.source(entry.theirs);
        if (is_sequence()) settle_rival_replacements(merger, candidates.entries);
        if (is_sorted_by_id_) sort_by_id(candidates.entries);
        if (is_sorted_ && !is_sorted_by_id_) sort_by_declared_fields(containers_, candidates.entries);
        for (const Side side : ours_and_theirs) {
            for (Index base = 0; !sides_agree && base < containers_.base.size(); ++base)
                candidates.guessed[side].push_back(descent(side).is_guess(base));
        }
        return candidates;
    }

private:
    [[nodiscard]] const Descent& descent(Side side) const { return side == Side::ours ? ours_ : theirs_; }
    /// Whether the entries are entities or a table's, and are named by their indices.
    [[nodiscard]] bool has_indices_for_ids() const {
        return (space_ && is_numbered_by_index(containers_.ours)) || is_table_by_index(containers_.ours);
    }
    [[nodiscard]] bool is_sequence() const {
        return ours_.alignment.pairing == Pairing::sequence || theirs_.alignment.pairing == Pairing::sequence;
    }

    /// For such a list: what each entry is, whatever its index.
    [[nodiscard]] std::vector<Hash> lasting_ids(Side side) const {
        const Value& list = containers_[side];
        std::vector<Hash> ids;
        for (std::size_t i = 0; i < list.size(); ++i) {
            ids.push_back(space_ ? hash_bytes(referee_.numbering().key_of(side, list, i).id)
                                 : content_identity(list.node().value(i), *containers_.ours.get(&Attributes::table)));
        }
        return ids;
    }

    [[nodiscard]] Descent descend(Side side) const {
        if (has_indices_for_ids()) {
            std::vector<Hash> before = lasting_ids(Side::base);
            std::vector<Hash> after = lasting_ids(side);
            // Of twins, such as the empty slots of a table, one that kept its index is taken for itself.
            for (std::size_t i = 0; i < std::min(before.size(), after.size()); ++i) {
                if (before[i] == after[i]) before[i] = after[i] = combine(before[i], i);
            }
            Alignment alignment{.pairing = Pairing::fields,
                                .sources = HashIndex(std::move(before)).pair_in_order(after)};
            alignment.stays = longest_rising(alignment.sources);
            return {std::move(alignment), containers_.base.size(), Evidence::key};
        }
        Descent found = descent_of(containers_.base, containers_[side]);
        if (is_sorted_) found.alignment.stays.clear();
        return found;
    }

    /// What tells whether the two sides inserted the same thing: a key, or else the value, and in a sequence its gap.
    [[nodiscard]] std::vector<Hash> identities(Side side, const std::vector<Index>& inserted,
                                               const KeyFields* fields) const {
        const Value& container = containers_[side];
        const bool has_keys = has_indices_for_ids() || container.node().is_map() || fields;
        const std::vector<Hash> keys = has_indices_for_ids() ? lasting_ids(side)
                                       : has_keys ? identity_hashes(container.node(), fields ? *fields : KeyFields())
                                                  : std::vector<Hash>();
        const bool place_counts = !has_keys && !container.get(&Attributes::unordered) && !is_membership_list(container);
        const std::vector<Index> gaps =
            place_counts ? OrderMerger(ours_, theirs_, {}).gaps(side) : std::vector<Index>();
        Hasher hasher(containers_.ours.node().syntax() == containers_.theirs.node().syntax());
        std::vector<Hash> hashes;
        for (const Index j : inserted) {
            const Hash typed = has_keys ? combine(keys[j], tiebreak_of(container, j)) : hasher(container.child(j));
            const Hash identity = hasher.met_tolerance() ? hash_value(container.node().value(j)) : typed;
            hashes.push_back(combine(place_counts ? gaps[j] : 0, identity));
        }
        return hashes;
    }

    /// For each of theirs' entries, the one that ours inserted too.
    [[nodiscard]] std::vector<Index> find_shared_inserts() const {
        const auto& [base, ours, theirs] = containers_;
        std::vector<Index> shared_inserts(theirs.size(), no_index);
        Three<std::vector<Index>> inserted;
        for (const Side side : ours_and_theirs) {
            for (Index j = 0; j < containers_[side].size(); ++j) {
                if (descent(side).source(j) == no_index) inserted[side].push_back(j);
            }
        }
        if (inserted.ours.empty() || inserted.theirs.empty()) return shared_inserts;

        // A guess at a key depends on which list is the older, so it counts only if it is made both ways.
        const std::optional<Alignment> across = ours.node().is_list() ? align_by_key(ours, theirs) : std::nullopt;
        const KeyFields* fields = across && align_by_key(theirs, ours) ? across->fields.get() : nullptr;
        const std::vector<Index> partners = HashIndex(identities(Side::ours, inserted.ours, fields))
                                                .pair_in_order(identities(Side::theirs, inserted.theirs, fields));
        for (std::size_t k = 0; k < partners.size(); ++k) {
            if (partners[k] != no_index) shared_inserts[inserted.theirs[k]] = inserted.ours[partners[k]];
        }
        return shared_inserts;
    }

    /// Whether `side` put a new element between two that are only guessed at on the other side.
    [[nodiscard]] bool inserts_among_guesses(Side side) const {
        const Descent& own = descent(side);
        const Descent& other = descent(opposite(side));
        std::vector<bool> is_shared(containers_[side].size());
        for (Index j = 0; j < shared_inserts_.size(); ++j) {
            if (shared_inserts_[j] != no_index) is_shared[side == Side::ours ? shared_inserts_[j] : j] = true;
        }
        bool follows_guess = false;
        bool has_inserted = false;
        for (Index j = 0; j < is_shared.size(); ++j) {
            if (own.source(j) == no_index || own.moved(j)) {
                has_inserted |= !is_shared[j];
                continue;
            }
            const bool is_guess = other.is_guess(own.source(j));
            if (std::exchange(follows_guess, is_guess) && is_guess && has_inserted) return true;
            has_inserted = false;
        }
        return false;
    }

    /// Whether the sides put different runs into one gap that have a scalar in common, as `[-e, A]` and `[-e, B]` do.
    /// It may be meant once or twice. A run that only continues the other side's is no such case.
    [[nodiscard]] bool inserted_runs_overlap() const {
        const OrderMerger merger(ours_, theirs_, shared_inserts_);
        Three<std::map<Index, std::vector<Index>>> runs;
        for (const Side side : ours_and_theirs) {
            const std::vector<Index> gaps = merger.gaps(side);
            for (Index j = 0; j < gaps.size(); ++j) {
                if (descent(side).source(j) == no_index) runs[side][gaps[j]].push_back(j);
            }
        }
        for (const auto& [gap, theirs] : runs.theirs) {
            const std::vector<Index>& ours = runs.ours[gap];
            bool one_continues_the_other = true;
            bool shares_a_scalar = false;
            for (std::size_t k = 0; k < theirs.size(); ++k) {
                one_continues_the_other &= k >= ours.size() || shared_inserts_[theirs[k]] == ours[k];
                shares_a_scalar |= shared_inserts_[theirs[k]] != no_index &&
                                   !containers_.theirs.node().value(theirs[k]).is_container();
            }
            if (shares_a_scalar && !one_continues_the_other) return true;
        }
        return false;
    }

    /// Whether the list is a grid written in rows, to which `side` added a row while the other side changed their
    /// length.
    [[nodiscard]] bool adds_row_of_old_length(Side side) const {
        const auto length = [&](Side file) { return common_row_length(containers_[file].node()); };
        const std::vector<Index>& sources = descent(side).alignment.sources;
        return std::ranges::find(sources, no_index) != sources.end() && length(Side::base) &&
               length(side) == length(Side::base) && length(opposite(side)) && length(opposite(side)) != length(side);
    }

    /// A doubt that concerns no one element, so that only a choice between the two lists can settle it.
    [[nodiscard]] std::optional<std::string> doubt_about_all() const {
        if (auto doubt = interference_of_operations(containers_)) return doubt;
        if (auto doubt = broken_dependency(containers_)) return doubt;
        if (auto doubt = loss_of_last_element(containers_, ours_, theirs_)) return doubt;
        // Rival entities are found in the result, and are put in dispute with all that names them.
        if (auto doubt = space_ ? std::nullopt : rivalry_for_unique_value(containers_, ours_, theirs_, shared_inserts_))
            return doubt;
        return doubt_about_places();
    }

    [[nodiscard]] std::optional<std::string> doubt_about_places() const {
        for (Index base = 0; base < containers_.base.size(); ++base) {
            const bool is_gone = ours_.heirs[base] == no_index && theirs_.heirs[base] == no_index;
            if (is_gone && (ours_.is_guess(base) || theirs_.is_guess(base)))
                return "both sides deleted or replaced an element here, and nothing says whether it was the same one";
        }
        if (!is_sequence()) return std::nullopt;
        if (inserted_runs_overlap())
            return "both sides inserted elements at one place, and nothing says whether those in common count once";
        for (const Side side : ours_and_theirs) {
            if (adds_row_of_old_length(side))
                return fmt::format("{} added a row, and {} changed the length of all rows", name_of(side),
                                   name_of(opposite(side)));
            const Descent& own = descent(side);
            bool moves_a_guess = false;
            for (Index j = 0; j < containers_[side].size(); ++j)
                moves_a_guess |= own.moved(j) && descent(opposite(side)).is_guess(own.source(j));
            if (moves_a_guess || inserts_among_guesses(side))
                return fmt::format("{} moved or inserted an element, and its place in {} is not sure", name_of(side),
                                   name_of(opposite(side)));
        }
        return std::nullopt;
    }

    std::vector<Origin> choose_order(const OrderMerger& merger) {
        std::vector<Origin> order = merger.merge(true, true);
        if (!ours_.has_moves() || !theirs_.has_moves() || merger.honours_both(order)) return order;
        // Where both moved elements into one gap, theirs may have to come first.
        order = merger.merge(true, true, Side::theirs);
        if (merger.honours_both(order)) return order;
        // One side's order may include all that the other did.
        for (const bool ours_move : {true, false}) {
            order = merger.merge(ours_move, !ours_move);
            if (merger.honours_both(order)) return order;
        }
        const bool order_means_nothing = has_indices_for_ids() || containers_.ours.get(&Attributes::derived_order);
        const Side winner = order_means_nothing
                                ? Side::ours
                                : referee_.decide(Side::ours, containers_.ours, location_,
                                                  "the two sides put these elements in orders that contradict");
        return merger.merge(winner == Side::ours, winner == Side::theirs);
    }

    /// What stands in one gap from which both sides took an element.
    struct Vacancy {
        std::vector<Index> gone{};          ///< In the base.
        Three<std::optional<Index>> own{};  ///< The first element that a side alone put there.
        bool has_shared = false;            ///< Both put the same one there.
        Side winner = Side::ours;

        [[nodiscard]] bool is_contested() const {
            return (own.ours && own.theirs) || ((own.ours || own.theirs) && !has_shared);
        }
    };

    [[nodiscard]] std::map<Index, Vacancy> find_vacancies(const OrderMerger& merger) const {
        std::map<Index, Vacancy> vacancies;
        Vacancy* current = nullptr;
        for (Index base = 0; base < containers_.base.size(); ++base) {
            const bool is_gone = ours_.heirs[base] == no_index && theirs_.heirs[base] == no_index;
            current = !is_gone ? nullptr : current ? current : &vacancies[merger.gap_of_base(base)];
            if (current) current->gone.push_back(base);
        }
        return vacancies;
    }

    Side decide_vacancy(const Vacancy& vacancy) {
        const Side side = vacancy.own.ours ? Side::ours : Side::theirs;
        const Value element = containers_[side].child(*vacancy.own[side]);
        const LazyPath lazy_path = location_.lazy_path.into(containers_[side], *vacancy.own[side]);
        const std::string message =
            vacancy.own.ours && vacancy.own.theirs
                ? say_both_wrote("replaced an element", element, containers_.theirs.child(*vacancy.own.theirs))
                : fmt::format("{} put this in place of an element that {} deleted", name_of(side),
                              name_of(opposite(side)));
        return referee_.decide(side, element, {.lazy_path = lazy_path, .entity = location_.entity}, message);
    }

    /// In a list with no key, what a side puts in place of an element may be that element, changed. So if the other
    /// side took the element out too, only one of the two can have its way.
    void settle_rival_replacements(const OrderMerger& merger, std::vector<Origin>& order) {
        std::map<Index, Vacancy> vacancies = find_vacancies(merger);
        if (vacancies.empty()) return;
        const Three<std::vector<Index>> gaps{{}, merger.gaps(Side::ours), merger.gaps(Side::theirs)};
        const auto inserter = [](const Origin& entry) { return entry.is_in(Side::ours) ? Side::ours : Side::theirs; };
        const auto vacancy_of = [&](const Origin& entry) -> Vacancy* {
            const auto found = vacancies.find(gaps[inserter(entry)][entry[inserter(entry)]]);
            return entry.is_in(Side::base) || found == vacancies.end() ? nullptr : &found->second;
        };
        const auto is_shared = [](const Origin& entry) { return entry.is_in(Side::ours) && entry.is_in(Side::theirs); };
        for (const Origin& entry : order) {
            Vacancy* vacancy = vacancy_of(entry);
            if (vacancy && is_shared(entry)) vacancy->has_shared = true;
            if (vacancy && !is_shared(entry) && !vacancy->own[inserter(entry)])
                vacancy->own[inserter(entry)] = entry[inserter(entry)];
        }
        for (auto& [gap, vacancy] : vacancies) {
            if (vacancy.is_contested()) vacancy.winner = decide_vacancy(vacancy);
        }
        std::vector<Origin> settled;
        for (const Origin& entry : order) {
            Vacancy* vacancy = vacancy_of(entry);
            const bool is_contested = vacancy && vacancy->is_contested();
            if (!is_contested || entry.is_in(vacancy->winner) || (is_shared(entry) && vacancy->winner != Side::base))
                settled.push_back(entry);
            if (!is_contested || vacancy->winner != Side::base) continue;
            for (const Index base : std::exchange(vacancy->gone, {})) settled.push_back({.base = base});
        }
        order = std::move(settled);
    }

    void sort_by_id(std::vector<Origin>& order) const {
        std::vector<std::pair<std::string, Origin>> by_id;
        for (const Origin& entry : order) {
            const Side side = entry.is_in(Side::ours) ? Side::ours : Side::theirs;
            by_id.emplace_back(id_of(containers_[side], entry[side]).text, entry);
        }
        std::ranges::stable_sort(by_id, [](const auto& a, const auto& b) { return id_is_less(a.first, b.first); });
        std::ranges::transform(by_id, order.begin(), [](const auto& entry) { return entry.second; });
    }

    const Triple& containers_;
    const MergeLocation& location_;
    Referee& referee_;
    const std::string* space_;  ///< The id space that the entries define, if any.
    bool is_sorted_by_id_;
    bool is_sorted_;
    Descent ours_;
    Descent theirs_;
    std::vector<Index> shared_inserts_;
};

}  // namespace

Candidates find_candidates(const Triple& containers, const MergeLocation& location, Referee& referee) {
    if (!goes_by_position(containers)) return CandidateFinder(containers, location, referee).run();
    auto cells = pair_cells(containers);
    if (const auto* obstacle = std::get_if<std::string>(&cells))
        return {.whole_from = referee.decide(Side::ours, containers.ours, location, *obstacle)};
    return {.entries = std::get<std::vector<Origin>>(std::move(cells))};
}

}  // namespace reflectdiff

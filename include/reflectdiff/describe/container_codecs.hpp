#pragma once

// The Codecs of containers that grow. They go by what a container can do, so those of other libraries work too.

#include <algorithm>
#include <iterator>
#include <ranges>

#include "reflectdiff/describe/wrapper_codecs.hpp"
#include "reflectdiff/detail/compiler.hpp"

namespace reflectdiff::describe_detail {

template <class C>
concept Container = !HasDescription<C> && std::ranges::forward_range<const C> && Reflected<typename C::value_type> &&
                    !requires { typename C::traits_type; } && requires(C container) { container.clear(); };

template <class C>
concept Associative = Container<C> && requires { typename C::key_type; };

template <class C>
concept Hashed = Associative<C> && requires { typename C::hasher; };

/// A map whose keys are unique and can be those of a JSON object. Any other is a list of pairs.
template <class C>
concept JsonMap = Associative<C> && HasKeyText<typename C::key_type> &&
                  requires(C map, typename C::key_type key) { map.try_emplace(key); };

/// An element that can be read into: a map's has a const key.
template <class T>
struct Writable {
    using Type = T;
};

template <class Key, class Mapped>
struct Writable<std::pair<const Key, Mapped>> {
    using Type = std::pair<Key, Mapped>;
};

/// Puts the elements of a hash table in an order that does not depend on its history, so that equal ones are saved
/// alike.
template <Hashed C>
void sort_for_saving(std::vector<const typename C::value_type*>& elements) {
    using Element = typename C::value_type;
    const auto key_of = [](const Element* element) -> const auto& {
        if constexpr (std::same_as<Element, typename C::key_type>) {
            return *element;
        } else {
            return element->first;
        }
    };
    std::ranges::sort(elements, [&](const Element* a, const Element* b) {
        if constexpr (HasKeyText<typename C::key_type>) {
            if (key_of(a) != key_of(b)) return key_of(a) < key_of(b);
        }
        return Codec<Element>::hash(*a) < Codec<Element>::hash(*b);
    });
}

template <Container C, class Visit>
void for_each_in_saved_order(const C& container, Visit visit) {
    if constexpr (Hashed<C>) {
        std::vector<const typename C::value_type*> elements;
        for (const auto& element : container) elements.push_back(&element);
        sort_for_saving<C>(elements);
        for (const auto* element : elements) visit(*element);
    } else {
        for (const auto& element : container) visit(element);
    }
}

template <class C>
struct ContainerCodec {
    using Element = typename C::value_type;

    static bool same(const C& a, const C& b) {
        return std::ranges::equal(a, b, [](const Element& x, const Element& y) { return Codec<Element>::same(x, y); });
    }

    static std::uint64_t hash(const C& container) {
        std::uint64_t hash = 0;
        for (const auto& element : container) {
            const std::uint64_t own = Codec<Element>::hash(element);
            hash = Hashed<C> ? hash + chain_hash(own, 1) : chain_hash(hash + 1, own);
        }
        return hash;
    }
};

template <class C>
class ListPairOf final : public ListPair {
public:
    using Element = typename C::value_type;

    ListPairOf(const C& before, const C& after) : before_(before), after_(after) {}

    [[nodiscard]] std::size_t size(Side side) const override { return list(side).size(); }

    [[nodiscard]] std::size_t equal_run(std::size_t old_index, std::size_t new_index, std::size_t most) const override {
        auto old_element = before_.begin() + static_cast<std::ptrdiff_t>(old_index);
        auto new_element = after_.begin() + static_cast<std::ptrdiff_t>(new_index);
        std::size_t count = 0;
        while (count < most && Codec<Element>::same(*old_element++, *new_element++)) ++count;
        return count;
    }

    void hash(Side side, std::size_t first, std::span<const std::size_t> members,
              std::span<std::uint64_t> hashes) const override {
        const auto add_for_each = [&](auto hash_of) {
            auto element = list(side).begin() + static_cast<std::ptrdiff_t>(first);
            for (std::uint64_t& hash : hashes) hash = chain_hash(hash, hash_of(*element++));
        };
        std::ranges::fill(hashes, 0);
        if (members.empty()) return add_for_each([](const Element& element) { return Codec<Element>::hash(element); });
        if constexpr (HasDescription<Element> && !std::is_enum_v<Element>) {
            std::size_t position = 0;
            for_each_member<Element>([&]<class Member>(const Member& member) {
                using Held = typename Codec<Element>::template TypeOf<Member>;
                if (std::ranges::find(members, position++) == members.end()) return;
                add_for_each([&](const Element& element) { return Codec<Held>::hash(element.*member.which); });
            });
        }
    }

    void write(Writer& writer, Side side, std::span<const std::size_t> indices) const override {
        for (std::size_t k = 0; k < indices.size(); ++k) {
            // Elements that are far apart are each a miss of the processor's cache.
            if constexpr (std::is_reference_v<decltype(list(side)[0])>) {
                const auto* const next = std::addressof(list(side)[indices[std::min(k + 2, indices.size() - 1)]]);
                compiler_detail::prefetch(next);
                compiler_detail::prefetch(reinterpret_cast<const char*>(next + 1) - 1);
            }
            Codec<Element>::write(writer, list(side)[indices[k]]);
        }
    }

private:
    [[nodiscard]] const C& list(Side side) const { return side == Side::before ? before_ : after_; }

    const C& before_;
    const C& after_;
};

/// Sequences, sets, and the maps that are lists of pairs.
template <Container C>
    requires(!JsonMap<C>)
struct Codec<C> : ContainerCodec<C> {
    using Element = typename C::value_type;
    using NewElement = typename Writable<Element>::Type;
    static constexpr std::string_view label = Associative<C> ? "Set" : "List";

    static std::string type(TypeCollector& types) {
        const std::string element = Codec<Element>::type(types);
        // The equal keys of a multimap keep their order, and a map's values read better edited than swapped.
        const bool is_set = Associative<C> && !requires { typename C::mapped_type; };
        return is_set ? "Set<" + element + '>' : types.list(element);
    }

    static void write(Writer& writer, const C& container) {
        writer.begin_list();
        for_each_in_saved_order(container, [&](const Element& element) { Codec<Element>::write(writer, element); });
        writer.end_list();
    }

    static bool write_both(PairWriter& writer, const C& before, const C& after)
        requires(std::ranges::random_access_range<const C> && !Associative<C>)
    {
        if (std::min(before.size(), after.size()) < PairWriter::long_container) return false;
        writer.long_lists(ListPairOf<C>(before, after));
        return true;
    }

    static void read(const reflect::Value& value, C& container) {
        container.clear();
        std::vector<NewElement> elements;
        for (const reflect::Value item : value) elements.push_back(read_new(item));
        fill(container, elements);
    }

    /// Elements that stay are edited where they are, and are moved only if others come or go.
    static bool update(std::span<const reflect::Change> changes, C& container)
        requires std::same_as<std::ranges::range_reference_t<C>, Element&> && (!Associative<C>)
    {
        auto element = container.begin();
        std::size_t reached = 0;
        for (const reflect::Change& change : changes | std::views::filter(edits_in_place)) {
            std::advance(element, *change.old_index() - std::exchange(reached, *change.old_index()));
            describe_detail::update(change, *element);
        }
        if (!std::ranges::all_of(changes, edits_in_place)) rearrange(changes, container);
        return true;
    }

private:
    static NewElement read_new(const reflect::Value& value) {
        NewElement element{};
        Codec<NewElement>::read(value, element);
        return element;
    }

    static void fill(C& container, std::vector<NewElement>& elements) {
        if constexpr (Associative<C>) {
            container.insert(std::make_move_iterator(elements.begin()), std::make_move_iterator(elements.end()));
        } else {
            container.assign(std::make_move_iterator(elements.begin()), std::make_move_iterator(elements.end()));
        }
    }

    static void rearrange(std::span<const reflect::Change> changes, C& container) {
        std::vector<Element*> staying;
        for (Element& element : container) staying.push_back(&element);
        std::vector<std::pair<std::size_t, Element>> arrivals;
        for (const reflect::Change& change : changes) {
            if (edits_in_place(change)) continue;
            Element* const leaving =
                change.old_index() ? std::exchange(staying[*change.old_index()], nullptr) : nullptr;
            if (change.new_index())
                arrivals.emplace_back(*change.new_index(),
                                      leaving ? std::move(*leaving) : read_new(*change.new_value()));
        }
        std::erase(staying, nullptr);
        std::ranges::sort(arrivals, {}, [](const auto& arrival) { return arrival.first; });
        std::vector<Element> elements;
        auto arrival = arrivals.begin();
        for (auto stayer = staying.begin(); stayer != staying.end() || arrival != arrivals.end();) {
            const bool arrives = arrival != arrivals.end() && arrival->first == elements.size();
            elements.push_back(std::move(arrives ? arrival++->second : **stayer++));
        }
        fill(container, elements);
    }
};

template <JsonMap C>
struct Codec<C> : ContainerCodec<C> {
    using Key = typename C::key_type;
    using Mapped = typename C::mapped_type;
    using Entries = std::vector<const typename C::value_type*>;
    static constexpr std::string_view label = "Map";

    static std::string type(TypeCollector& types) {
        const std::string key = Codec<Key>::type(types);
        return "Map<" + key + ", " + Codec<Mapped>::type(types) + '>';
    }

    static void write(Writer& writer, const C& map) {
        writer.begin_map();
        for_each_in_saved_order(map, [&](const auto& entry) { write_entry(writer, entry); });
        writer.end_map();
    }

    static bool write_both(PairWriter& writer, const C& before, const C& after) {
        if (std::min(before.size(), after.size()) < PairWriter::long_container) return false;
        std::array<Entries, 2> kept;
        find_differing(before, after, kept);
        for (const Side side : {Side::before, Side::after}) {
            writer.writer(side).begin_map();
            for (const auto* entry : kept[side == Side::before ? 0 : 1]) write_entry(writer.writer(side), *entry);
            writer.writer(side).end_map();
        }
        writer.abridged_maps();
        return true;
    }

    static void read(const reflect::Value& value, C& map) {
        map.clear();
        for (const reflect::Value entry : value) Codec<Mapped>::read(entry, map[key_of(entry)]);
    }

    static bool update(std::span<const reflect::Change> changes, C& map) {
        for (const reflect::Change& change : changes) {
            if (change.op() == reflect::Change::Op::deleted) map.erase(key_of(*change.old_value()));
        }
        for (const reflect::Change& change : changes) {
            if (change.op() != reflect::Change::Op::deleted)
                describe_detail::update(change, map[key_of(*change.new_value())]);
        }
        return true;
    }

private:
    static Key key_of(const reflect::Value& entry) {
        Key key{};
        Codec<Key>::read(entry.key(), key);
        return key;
    }

    static void write_entry(Writer& writer, const typename C::value_type& entry) {
        writer.key(Codec<Key>::key_text(entry.first));
        Codec<Mapped>::write(writer, entry.second);
    }

    static void find_differing(const C& before, const C& after, std::array<Entries, 2>& kept)
        requires Hashed<C>
    {
        for (const auto& entry : before) {
            const auto later = after.find(entry.first);
            if (later != after.end() && Codec<Mapped>::same(entry.second, later->second)) continue;
            kept[0].push_back(&entry);
            if (later != after.end()) kept[1].push_back(&*later);
        }
        const bool has_new_keys = after.size() + kept[0].size() > before.size() + kept[1].size();
        for (auto entry = after.begin(); has_new_keys && entry != after.end(); ++entry) {
            if (before.find(entry->first) == before.end()) kept[1].push_back(&*entry);
        }
        for (Entries& entries : kept) sort_for_saving<C>(entries);
    }

    /// An entry that comes or goes brings the one before it along, by which a patch says where it stands.
    static void find_differing(const C& before, const C& after, std::array<Entries, 2>& kept)
        requires(!Hashed<C>)
    {
        auto earlier = before.begin();
        auto later = after.begin();
        for (bool follows_equal = false; earlier != before.end() || later != after.end();) {
            const bool goes =
                later == after.end() || (earlier != before.end() && before.key_comp()(earlier->first, later->first));
            const bool comes = !goes && (earlier == before.end() || before.key_comp()(later->first, earlier->first));
            if (follows_equal && (goes || comes)) {
                kept[0].push_back(&*std::prev(earlier));
                kept[1].push_back(&*std::prev(later));
            }
            follows_equal = !goes && !comes && Codec<typename C::value_type>::same(*earlier, *later);
            if (!comes && !follows_equal) kept[0].push_back(&*earlier);
            if (!goes && !follows_equal) kept[1].push_back(&*later);
            if (!comes) ++earlier;
            if (!goes) ++later;
        }
    }
};

}  // namespace reflectdiff::describe_detail

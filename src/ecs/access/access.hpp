#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <vector>

/// What a system reads and writes, and when two of them may not overlap. The checker and the dispatcher share this.
namespace reflectdiff::access {

/// A component or resource type. Whoever declares the systems hands out the numbers.
enum class ComponentId : std::uint32_t {};

/// A finite set of components, or everything except a finite set. Operations take time linear in the lists.
class ComponentSet {
public:
    ComponentSet() = default;
    ComponentSet(std::initializer_list<ComponentId> members) : ComponentSet(std::vector(members)) {}
    explicit ComponentSet(std::vector<ComponentId> members);
    [[nodiscard]] static ComponentSet everything() { return ComponentSet().complement(); }

    [[nodiscard]] bool is_finite() const { return finite_; }
    [[nodiscard]] bool empty() const { return finite_ && listed_.empty(); }
    /// The members of a finite set, or the exceptions of an infinite one, in ascending order.
    [[nodiscard]] std::span<const ComponentId> listed() const { return listed_; }
    [[nodiscard]] bool contains(ComponentId component) const;
    /// Whether the two share a member. Allocates nothing.
    [[nodiscard]] bool meets(const ComponentSet& other) const;

    [[nodiscard]] ComponentSet complement() const;
    [[nodiscard]] ComponentSet operator&(const ComponentSet& other) const;
    [[nodiscard]] ComponentSet operator|(const ComponentSet& other) const;
    [[nodiscard]] ComponentSet operator-(const ComponentSet& other) const { return *this & other.complement(); }
    ComponentSet& operator|=(const ComponentSet& other) { return other.empty() ? *this : *this = *this | other; }
    friend bool operator==(const ComponentSet&, const ComponentSet&) = default;

private:
    std::vector<ComponentId> listed_;
    bool finite_ = true;
};

/// Built as `Access().read({position}).write({velocity})`. Every write is also a read.
class Access {
public:
    Access& read(const ComponentSet& components);
    Access& write(const ComponentSet& components);
    Access& operator|=(const Access& other) { return read(other.reads_).write(other.writes_); }

    [[nodiscard]] const ComponentSet& reads() const { return reads_; }
    [[nodiscard]] const ComponentSet& writes() const { return writes_; }
    friend bool operator==(const Access&, const Access&) = default;

private:
    ComponentSet reads_;
    ComponentSet writes_;
};

/// The components that one side writes and the other reads or writes.
[[nodiscard]] ComponentSet clash(const Access& first, const Access& second);

/// Whether there are any, without allocating.
[[nodiscard]] inline bool clashes(const Access& first, const Access& second) {
    return first.writes().meets(second.reads()) || second.writes().meets(first.reads());
}

}  // namespace reflectdiff::access

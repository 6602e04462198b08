#pragma once

#include <map>
#include <optional>

#include "base/block_list.hpp"
#include "base/boxed.hpp"
#include "syntax/node.hpp"

namespace reflectdiff {

/// A value whose containers are taken apart as a patch reaches into them. An entry is found by its *place*: its index in
/// a list, or what `find` gives in a map.
class EditableValue {
public:
    explicit EditableValue(const Node& node);
    EditableValue(const EditableValue&);
    EditableValue(EditableValue&&) noexcept;
    EditableValue& operator=(const EditableValue&);
    EditableValue& operator=(EditableValue&&) noexcept;
    ~EditableValue();

    [[nodiscard]] Shape shape() const { return node_.shape(); }
    /// One more than the last place.
    [[nodiscard]] std::size_t size();
    [[nodiscard]] EditableValue& at(std::size_t place);
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name);

    void insert(std::size_t index, EditableValue value);
    /// `name` must outlive the EditableValue.
    void set(std::string_view name, EditableValue value);
    EditableValue take(std::size_t place);

    [[nodiscard]] Node finish(Arena& arena) const;

private:
    struct Entries;

    Entries& open();

    Node node_;
    Boxed<Entries> entries_;
};

}  // namespace reflectdiff

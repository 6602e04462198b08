#pragma once

// What the templates of describe.hpp ask of the compiled library. None of it is for use by others.

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reflectdiff/reflect.hpp"

namespace reflectdiff::describe_detail {

/// Takes an object as the events of its JSON.
class Writer {
public:
    virtual void begin_map() = 0;
    virtual void key(std::string_view name) = 0;
    virtual void end_map() = 0;
    virtual void begin_list() = 0;
    virtual void end_list() = 0;
    virtual void null() = 0;
    virtual void boolean(bool value) = 0;
    virtual void number(std::int64_t value) = 0;
    virtual void number(std::uint64_t value) = 0;
    virtual void number(float value) = 0;
    virtual void number(double value) = 0;
    virtual void string(std::string_view text) = 0;

protected:
    ~Writer() = default;
};

enum class Side : std::uint8_t { before, after };

/// Two versions of a list whose elements can be reached by index.
class ListPair {
public:
    [[nodiscard]] virtual std::size_t size(Side side) const = 0;
    /// How many elements are surely the same from these two indices on, up to `most`.
    [[nodiscard]] virtual std::size_t equal_run(std::size_t old_index, std::size_t new_index,
                                                std::size_t most) const = 0;
    /// Fills `hashes` for the elements from `first` on: of these members of each, or with none, of all of it.
    virtual void hash(Side side, std::size_t first, std::span<const std::size_t> members,
                      std::span<std::uint64_t> hashes) const = 0;
    virtual void write(Writer& writer, Side side, std::span<const std::size_t> indices) const = 0;

protected:
    ~ListPair() = default;
};

/// Takes two versions of an object side by side, so that what they share in a long list or map can be left out.
class PairWriter {
public:
    /// A shorter list or map is written whole.
    static constexpr std::size_t long_container = 256;

    [[nodiscard]] virtual Writer& writer(Side side) = 0;
    virtual void begin_struct() = 0;
    virtual void member(std::string_view name) = 0;
    virtual void end_struct() = 0;
    virtual void long_lists(const ListPair& lists) = 0;
    /// Says that the maps which were just written lack entries that the two versions share.
    virtual void abridged_maps() = 0;

protected:
    ~PairWriter() = default;
};

/// Gathers the schema of a type and of all that it holds. Each function returns a type expression.
class TypeCollector {
public:
    using Fields = std::vector<reflect::FieldDefinition>;

    TypeCollector();
    TypeCollector(const TypeCollector&) = delete;
    TypeCollector& operator=(const TypeCollector&) = delete;
    ~TypeCollector();

    /// `identity` tells C++ types of one name apart. `fields` is called the first time only, so a type may hold itself.
    std::string structure(const void* identity, std::string_view name, std::string_view attributes,
                          const std::function<Fields()>& fields);
    std::string enumeration(const void* identity, std::string_view name, std::string_view attributes,
                            const std::vector<std::string_view>& enumerators);
    /// An alternative with no value has no type.
    std::string variant(std::span<const std::string> names, const std::vector<std::string>& types);
    std::string list(const std::string& element);
    std::string entity();
    std::string unit();

    [[nodiscard]] reflect::Schema finish(const std::string& root) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The names of a std::variant's alternatives: these labels, made into distinct words.
[[nodiscard]] std::vector<std::string> variant_names(const std::vector<std::string_view>& labels);

[[nodiscard]] std::uint64_t hash_text(std::string_view text);
/// The hash of several values in turn. That of the first alone is `next`, so that rising ids give rising hashes.
[[nodiscard]] constexpr std::uint64_t chain_hash(std::uint64_t so_far, std::uint64_t next) {
    return ((so_far ^ so_far >> 29U) * 0x9E3779B97F4A7C15U) + next;
}

/// A field of a struct, or its `default`; nothing if it has neither. `position` is where it is likely to stand.
[[nodiscard]] std::optional<reflect::Value> field_of(const reflect::Value& value, std::string_view name,
                                                     std::size_t position);
[[noreturn]] void refuse_unnamed_enumerator(std::string_view enumeration, std::int64_t value);

using WriteObject = std::function<void(Writer&)>;

struct ObjectPair {
    std::function<void(Writer&, Side)> write_one;
    std::function<void(PairWriter&)> write_both;
};

/// `exactly` sets aside the attributes that hide a difference.
[[nodiscard]] Diff diff_objects(const ObjectPair& objects, const reflect::Schema& schema, bool exactly);
/// What `patch` does to an object. Throws a Misfit if it does not fit, or if its result does not fit the schema.
[[nodiscard]] reflect::Change effect_of(const Patch& patch, const WriteObject& object, const reflect::Schema& schema);
[[nodiscard]] reflect::Change effect_of(const PatchFile& patch, const WriteObject& object,
                                        const reflect::Schema& schema);
/// The keys of the root map that a patch touches; nothing if it needs all of the map.
[[nodiscard]] std::optional<std::vector<std::string>> touched_keys(const Patch& patch);

[[nodiscard]] Snapshot print_object(const WriteObject& object, const reflect::Schema& schema, Syntax syntax);
[[nodiscard]] Syntax syntax_for_saving(const std::filesystem::path& path);
/// The same value as the root type of `schema` reads it. Throws an Error if it does not fit.
[[nodiscard]] reflect::Value read_as_root(const reflect::Value& value, const reflect::Schema& schema);

}  // namespace reflectdiff::describe_detail

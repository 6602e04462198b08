#pragma once

#include <filesystem>
#include <optional>

#include "reflectdiff/describe/container_codecs.hpp"

namespace reflectdiff {

/// The schema of a file that holds a T. It is built on the first call, and throws an Error if an attribute is faulty.
/// `schema_of<T>().save("game.yaml")` writes it out for rdiff, rpatch and rschema.
template <Reflected T>
[[nodiscard]] const reflect::Schema& schema_of() {
    static const reflect::Schema schema = [] {
        describe_detail::TypeCollector types;
        return types.finish(describe_detail::Codec<T>::type(types));
    }();
    return schema;
}

namespace describe_detail {

template <class T>
WriteObject writer_of(const T& object) {
    return [&object](Writer& writer) { Codec<T>::write(writer, object); };
}

template <class T>
Diff diff_objects(const T& before, const T& after, bool exactly) {
    return diff_objects(
        {[&](Writer& writer, Side side) { Codec<T>::write(writer, side == Side::before ? before : after); },
         [&](PairWriter& writer) { write_both(writer, before, after); }},
        schema_of<T>(), exactly);
}

template <class P>
concept AnyPatch = std::same_as<std::remove_cvref_t<P>, Patch> || std::same_as<std::remove_cvref_t<P>, PatchFile>;

}  // namespace describe_detail

/// How two objects differ: the changes that `diff` finds in their saved files. The result needs neither object.
/// Throws an Error for a string that is not UTF-8, and for a value of a described enum that has no name.
///
/// What the two share in a long list or map is compared in place, and not kept. Such a Diff cannot be written as an
/// exact patch, nor such a list into a merge patch.
template <Reflected T>
[[nodiscard]] Diff diff(const T& before, const T& after) {
    return describe_detail::diff_objects(before, after, false);
}

/// Applies a Patch or a PatchFile, which may have been made from saved files. It assigns only what the patch changes.
/// If the patch does not fit, or would give a value that T cannot hold, this throws a Misfit and has changed nothing.
/// The time is linear in the size of the object.
template <describe_detail::AnyPatch P, Reflected T>
void apply(P&& patch, T& object) {  // With `const Patch&`, std::apply would be a better match for a standard container.
    describe_detail::update(describe_detail::effect_of(patch, describe_detail::writer_of(object), schema_of<T>()),
                            object);
}

/// The text of a file that holds the object.
template <Reflected T>
[[nodiscard]] Snapshot to_snapshot(const T& object, Syntax syntax = Syntax::json) {
    return describe_detail::print_object(describe_detail::writer_of(object), schema_of<T>(), syntax);
}

/// `diff` of the files that the two would be saved as, for a patch that is to be applied to a RON file. One from the
/// objects alone speaks JSON, which has no `Some` and cannot tell a struct from a map. This writes both out whole.
template <Reflected T>
[[nodiscard]] Diff diff(const T& before, const T& after, Syntax syntax) {
    return diff(to_snapshot(before, syntax), to_snapshot(after, syntax), schema_of<T>());
}

/// Replaces the file atomically. With no `syntax` the extension decides, and one that we do not know gets JSON.
template <Reflected T>
void save(const T& object, const std::filesystem::path& path, std::optional<Syntax> syntax = {}) {
    to_snapshot(object, syntax.value_or(describe_detail::syntax_for_saving(path))).save(path);
}

/// A T with what a Value holds, such as the old or new value of a Change. All three throw an Error with the place of
/// what does not fit. A member that is not described, or whose field may be and is absent, is as in `T{}`.
template <Reflected T>
[[nodiscard]] T from_value(const reflect::Value& value) {
    T object{};
    describe_detail::Codec<T>::read(describe_detail::read_as_root(value, schema_of<T>()), object);
    return object;
}

template <Reflected T>
[[nodiscard]] T from_snapshot(const Snapshot& snapshot) {
    return from_value<T>(reflect::read(snapshot, {.schema = "none"}));
}

template <Reflected T>
[[nodiscard]] T load(const std::filesystem::path& path, std::optional<Syntax> syntax = {}) {
    return from_snapshot<T>(Snapshot::load(path, syntax));
}

/// The object as a value for an Editor to write.
template <Reflected T>
[[nodiscard]] reflect::Literal to_literal(const T& object) {
    return reflect::read(to_snapshot(object), schema_of<T>());
}

}  // namespace reflectdiff

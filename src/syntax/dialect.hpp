#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "base/arena.hpp"
#include "base/hash.hpp"
#include "syntax/recognition.hpp"
#include "syntax/registry.hpp"
#include "syntax/trivia.hpp"

/// The diff, the patch and the merge work on nodes, which look alike in every syntax. Where syntaxes differ, that code
/// asks the node's Dialect a question, and never asks which one it is:
///
///     if (node.dialect().has_untyped_scalars) ...      // not: if the syntax is YAML
///
/// So a new syntax answers the questions on this page in a folder of its own, and no other code changes.
namespace reflectdiff {

class Dialect;
class Folds;
class Node;
class Printer;
class TextEditList;
struct Overwrite;
struct EntryPosition;
struct Revision;
struct Style;

/// The answers that are plain facts.
struct DialectTraits {
    DialectId id;
    /// The name of its syntax, as in `--syntax` and in stored patches.
    std::string_view name;
    /// For a variety that reads some text differently from the standard dialect: its name in stored patches.
    std::string_view variety_name{};
    std::string_view title;                          ///< The same in a sentence: `RON`.
    std::span<const std::string_view> extensions{};  ///< In lower case, with no dot.
    TriviaRules trivia{};

    /// The text of a value can be copied into a JSON file, and each key is a quoted string.
    bool values_are_json = false;
    /// Any value can have a tag, which stands apart from it and is data: `!Box {w: 1}`.
    bool has_tags = false;
    /// Values are written in the terms of a program's types: `Box(w: 1)` is a struct, `Idle` a variant and `'x'` a
    /// character. To compare such a file with one that has no type names, reflect/transcribe.cpp rewrites one of
    /// them. That code knows only RON.
    bool has_type_names = false;
    /// A string needs no quotes, so only a schema can tell whether `12` is a number or a string.
    bool has_untyped_scalars = false;
    /// The program that reads these files takes each scalar as text. Shapes are only our reading of that text.
    bool scalars_are_text = false;
    /// It reads the files that the standard dialect of its syntax refuses, and the user is told when it does.
    bool is_lenient = false;
    /// One place can repeat the value of another: `&name` and `*name`.
    bool has_anchors = false;
    /// Line breaks and indentation carry meaning, so the text of a value may mean something else in another place.
    /// The editor then checks the values of each result.
    bool indentation_matters = false;
    /// Schemas, manifests and workloads in this syntax are read through yaml-cpp.
    bool yaml_cpp_reads_it = false;
    /// What starts each document of a file, such as `---`. Where it is empty, documents stand one to a line.
    std::string_view document_marker{};
    /// The dialect in which release 1.0.0 read these files, if that was another. The values and hashes in a patch
    /// depend on the reading, so a patch that does not name this dialect is applied in that one.
    const Dialect* predecessor = nullptr;

    [[nodiscard]] constexpr std::string_view name_in_patches() const {
        return variety_name.empty() ? name : variety_name;
    }
    /// Whether two values of one shape can be of different kinds. Markup is a tag, a type name or a kind of bracket.
    [[nodiscard]] constexpr bool has_markup() const { return has_tags || has_type_names; }
};

/// All that is particular to one way of writing values. Each dialect is one constant object, listed in registry.cpp.
/// The default answers are those of a syntax with brackets and quoted strings.
class Dialect : public DialectTraits {
public:
    Dialect(const Dialect&) = delete;
    Dialect& operator=(const Dialect&) = delete;

    // Recognition. detect.cpp says how the answers are weighed.

    [[nodiscard]] virtual Likelihood likelihood(const TextClues& clues) const = 0;
    /// Whether a text in brackets, at which a likelier reader stopped with `fault`, shows a sign of this syntax.
    [[nodiscard]] virtual Sign sign_in(const TextClues& clues, const SyntaxFault& fault) const;
    /// Asked when the other readers failed and this one read `root`: whether the file really is of this syntax, and not
    /// a damaged file of another.
    [[nodiscard]] virtual bool is_plausible(const Node& root, const TextClues& clues) const;
    /// For a variety of another dialect's syntax: whether this file, or this fragment of one, is of the variety.
    [[nodiscard]] virtual bool claims(std::string_view text) const;

    // Reading. All of it throws a SyntaxFault.

    /// Reads a file's text, past any byte order mark. With `folds` the file is large, and small containers may be left
    /// folded. A dialect may ignore that; one that folds must also implement `unfold`.
    [[nodiscard]] virtual Node read(std::string_view body, Arena& arena, Folds* folds) const = 0;
    /// The same, but with aliases left as the text that they are. See Document::keeping_aliases.
    [[nodiscard]] virtual Node read_keeping_aliases(std::string_view body, Arena& arena) const;
    /// Parses a container that `read` left folded. Only the children of the result are used.
    [[nodiscard]] virtual Node unfold(const Node& folded, Arena& arena) const;
    /// A shortcut to the scalar under `key` in a folded map. Nothing if there is none, or if it takes unfolding.
    [[nodiscard]] virtual std::optional<Node> find_without_unfolding(const Node& folded, std::string_view key) const;
    /// For the source of a parenthesized value: the type name that it starts with, and what follows that name.
    [[nodiscard]] virtual std::string_view type_name_in(std::string_view source) const;
    [[nodiscard]] virtual std::string_view after_type_name(std::string_view source) const;

    // The meaning of values. Each node is one of this syntax.

    /// Whether two values of one shape also have the same markup. Equal markup has equal hashes; none has the hash 0.
    [[nodiscard]] virtual bool same_markup(const Node& a, const Node& b) const;
    [[nodiscard]] virtual Hash hash_markup(const Node& node) const;
    /// The name of the enum variant that the node would be; empty if it cannot be one.
    [[nodiscard]] virtual std::string_view variant_name(const Node& node) const;
    /// Whether the node is a name with no quotes that can only be a variant or a unit struct, such as `Idle`.
    [[nodiscard]] virtual bool is_bare_name(const Node& node) const;
    /// Whether the node is a string and nothing more: no name, character or byte string.
    [[nodiscard]] virtual bool is_ordinary_string(const Node& node) const;
    /// Whether this key's entry brings in the entries of other maps, as `<<` does.
    [[nodiscard]] virtual bool is_merge_key(const Node& key) const;
    /// Whether some reader of this syntax would not take `text`, with no quotes, for that string.
    [[nodiscard]] virtual bool needs_quotes(std::string_view text) const;
    /// Whether this is a string with no quotes, such as `no`, that some reader takes for another kind of value. Quotes
    /// would change its meaning for that reader.
    [[nodiscard]] virtual bool must_stay_plain(const Node& node) const;

    // Writing.

    /// Sets the habits that hold where a file shows none of its own. `style` has the file's indentation already.
    virtual void set_default_habits(Style& style) const;
    /// Sets the habits that only this dialect knows how to look for in a file's text.
    virtual void find_own_habits(std::string_view text, Style& style) const;
    /// Printer::for_style says what `cautious` asks for.
    [[nodiscard]] virtual std::unique_ptr<Printer> make_printer(const Style& style, bool cautious) const = 0;
    /// The tag or type name of a node that has one, as it is written.
    [[nodiscard]] virtual std::string spell_tag(const Node& node) const;
    /// What goes between the document before and one with this text.
    [[nodiscard]] virtual std::string_view document_separator(std::string_view document) const;
    /// Whether the text of a document starts with a header that must stand right after the document's marker.
    [[nodiscard]] virtual bool starts_with_header(std::string_view document) const;

    // Editing.

    /// Adds the edits that put new text in the place of an old value.
    virtual void overwrite(const Overwrite& change, TextEditList& edits) const;
    /// Adds the edit that gives a value an anchor.
    virtual void add_anchor(const Node& node, const EntryPosition& position, std::string_view anchor,
                            TextEditList& edits) const;
    /// `revision` says what the values are to become. Where aliases share text, editing one place changes others, so
    /// this gives the Revision to make to the text. By default the two are the same.
    [[nodiscard]] virtual Revision revision_of_text(const Node& root, const Revision& revision, Arena& arena) const;
    /// A whole file whose one value is this fragment. `indent` is the column that its later lines are indented from.
    [[nodiscard]] virtual std::string file_for_fragment(std::string_view fragment, std::size_t indent) const;

protected:
    explicit constexpr Dialect(const DialectTraits& traits) : DialectTraits(traits) {}
    ~Dialect() = default;
};

}  // namespace reflectdiff

#pragma once

#include <memory>
#include <string>

#include "syntax/edit/print_context.hpp"

namespace reflectdiff {

struct NewEntry {
    SpelledValue key;
    SpelledValue value;
};

/// Prints values in a file's style, so that a new entry looks like its neighbours. Lines end in LF; the editor turns
/// that into the file's line end. This class prints brackets and commas; each dialect derives one that knows its
/// scalars and keys.
class Printer {
public:
    /// A cautious printer ignores a SpelledValue's own text and writes no blocks, so its result is valid in every
    /// place. `style` must outlive the printer.
    [[nodiscard]] static std::unique_ptr<Printer> for_style(const Style& style, bool cautious = false) {
        return style.dialect->make_printer(style, cautious);
    }

    Printer(const Style& style, bool cautious) : style_(style), cautious_(cautious) {}
    Printer(const Printer&) = delete;
    Printer& operator=(const Printer&) = delete;
    virtual ~Printer() = default;

    [[nodiscard]] std::string value(const SpelledValue& spelled, const PrintContext& context) const;
    /// A container like `model` that holds `entries`.
    [[nodiscard]] std::string container(const Node& model, std::span<const NewEntry> entries,
                                        const PrintContext& context) const;
    /// A whole entry of `parent`: its dash or key, and its value.
    [[nodiscard]] virtual std::string entry(const Node& parent, const NewEntry& entry, const Node* neighbour,
                                            const PrintContext& context) const;
    /// A key from another syntax is only a name, and is written as the key `neighbour` is.
    [[nodiscard]] virtual std::string key(const Node& parent, const SpelledValue& key, const Node* neighbour) const;

protected:
    /// The SpelledValue's own text, which is in this syntax, fitted to its new place. Nothing if it does not suit that
    /// place.
    [[nodiscard]] virtual std::optional<std::string> verbatim(const SpelledValue& spelled,
                                                              const PrintContext& context) const;
    [[nodiscard]] virtual std::string scalar(const Node& node, const PrintContext& context) const = 0;
    /// A key whose own text cannot be used.
    [[nodiscard]] virtual std::string new_key(const Node& parent, const Node& key, const Node* neighbour,
                                              const PrintContext& context) const;
    /// Any container but a stream of documents.
    [[nodiscard]] virtual std::string list_or_map(const Node& model, std::span<const NewEntry> entries,
                                                  const PrintContext& context) const;
    [[nodiscard]] virtual bool fits_one_line(const Node& model, std::span<const NewEntry> entries,
                                             const PrintContext& context) const;

    /// The brackets and what is between them.
    [[nodiscard]] std::string bracketed(const Node& model, std::span<const NewEntry> entries,
                                        const PrintContext& context) const;
    /// The tag or type name as it is written. Empty if there is none, or if it belongs to another syntax.
    [[nodiscard]] std::string tag_of(const Node& node) const;
    /// `text` with LF line ends, and with `indent` in place of the first `from` blanks of each later line.
    [[nodiscard]] static std::string reindent(std::string_view text, std::size_t from, std::string_view indent);

    /// Whether a string in the node spans lines, so that its indentation is a part of its value.
    [[nodiscard]] static bool has_multiline_scalar(const Node& node);

    /// Whether the node comes from a file in the syntax that is being printed.
    [[nodiscard]] bool is_native(const Node& node) const { return node.syntax() == style_.syntax(); }
    [[nodiscard]] bool is_native_on_one_line(const Node& node) const {
        return is_native(node) && node.source().find_first_of("\r\n") == std::string_view::npos;
    }
    [[nodiscard]] const Style& style() const { return style_; }
    [[nodiscard]] bool is_cautious() const { return cautious_; }

private:
    [[nodiscard]] std::string stream(std::span<const NewEntry> documents) const;

    const Style& style_;
    bool cautious_;
};

}  // namespace reflectdiff

#pragma once

#include "syntax/edit/printer.hpp"

namespace reflectdiff::yaml {

/// Prints containers as indented blocks, unless they stand inside brackets or the file keeps their like on one line.
class YamlPrinter : public Printer {
public:
    using Printer::Printer;

    [[nodiscard]] std::string entry(const Node& parent, const NewEntry& entry, const Node* neighbour,
                                    const PrintContext& context) const override;

protected:
    [[nodiscard]] std::optional<std::string> verbatim(const SpelledValue& spelled,
                                                      const PrintContext& context) const override;
    [[nodiscard]] std::string scalar(const Node& node, const PrintContext& context) const override;
    [[nodiscard]] std::string new_key(const Node& parent, const Node& key, const Node* neighbour,
                                      const PrintContext& context) const override;
    [[nodiscard]] std::string list_or_map(const Node& model, std::span<const NewEntry> entries,
                                          const PrintContext& context) const override;
    [[nodiscard]] bool fits_one_line(const Node& model, std::span<const NewEntry> entries,
                                     const PrintContext& context) const override;

private:
    [[nodiscard]] std::string block(const Node& model, std::span<const NewEntry> entries,
                                    const PrintContext& context) const;
    [[nodiscard]] std::string block_indent(const Node& model, const PrintContext& context) const;
};

}  // namespace reflectdiff::yaml

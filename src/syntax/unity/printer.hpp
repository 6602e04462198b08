#pragma once

#include "syntax/yaml/printer.hpp"

namespace reflectdiff::unity {

/// Prints values as Unity does, so that its next save changes nothing: references, vectors and colours in braces, and
/// all else as blocks.
///
///     - target: {fileID: 3251082205448139547, guid: 1f890871d714945aa86d31dbdf2f4e14,
///         type: 3}
///       value: Door #1
class UnityPrinter final : public yaml::YamlPrinter {
public:
    using YamlPrinter::YamlPrinter;

private:
    [[nodiscard]] std::optional<std::string> verbatim(const SpelledValue& spelled,
                                                      const PrintContext& context) const override;
    [[nodiscard]] std::string scalar(const Node& node, const PrintContext& context) const override;
    [[nodiscard]] std::string new_key(const Node& parent, const Node& key, const Node* neighbour,
                                      const PrintContext& context) const override;
    [[nodiscard]] std::string list_or_map(const Node& model, std::span<const NewEntry> entries,
                                          const PrintContext& context) const override;
    [[nodiscard]] bool fits_one_line(const Node& model, std::span<const NewEntry> entries,
                                     const PrintContext& context) const override;

    [[nodiscard]] std::string wrapped_braces(const Node& model, std::span<const NewEntry> entries,
                                             const PrintContext& context) const;
};

}  // namespace reflectdiff::unity

#pragma once

#include "syntax/edit/printer.hpp"

namespace reflectdiff::ron {

class RonPrinter final : public Printer {
public:
    using Printer::Printer;

private:
    [[nodiscard]] std::optional<std::string> verbatim(const SpelledValue& spelled,
                                                      const PrintContext& context) const override;
    [[nodiscard]] std::string scalar(const Node& node, const PrintContext& context) const override;
    [[nodiscard]] std::string new_key(const Node& parent, const Node& key, const Node* neighbour,
                                      const PrintContext& context) const override;
};

}  // namespace reflectdiff::ron

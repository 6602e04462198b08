#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "reflectdiff/syntax.hpp"

namespace reflectdiff {

class Dialect;

/// Names a dialect in one byte, which is all the room that a node has for it. Each syntax has a standard dialect, its
/// variety 0. Further varieties are for programs that write the syntax with rules of their own.
class DialectId {
public:
    static constexpr std::size_t most_varieties = 4;

    /// A Syntax stands for its standard dialect.
    constexpr DialectId(Syntax syntax, unsigned variety = 0)
        : code_(static_cast<std::uint8_t>(static_cast<unsigned>(syntax) * most_varieties + variety)) {}

    [[nodiscard]] constexpr Syntax syntax() const { return static_cast<Syntax>(code_ / most_varieties); }
    [[nodiscard]] constexpr std::size_t variety() const { return code_ % most_varieties; }

    friend constexpr bool operator==(DialectId, DialectId) = default;

private:
    std::uint8_t code_;
};

/// The dialects of one syntax, by variety. Unused places are null.
using DialectsOfSyntax = std::array<const Dialect*, DialectId::most_varieties>;

/// Every dialect, by Syntax.
extern const DialectsOfSyntax dialect_registry[];

[[nodiscard]] inline const Dialect& dialect_of(DialectId id) {
    return *dialect_registry[static_cast<std::size_t>(id.syntax())][id.variety()];
}

/// The dialect of `syntax` that reads this text: the variety that claims it, or else the standard one.
[[nodiscard]] const Dialect& dialect_for(Syntax syntax, std::string_view text);

/// The dialect of `syntax` that may read what the others refuse; null if there is none.
[[nodiscard]] const Dialect* lenient_dialect_of(Syntax syntax);
/// Whether this is the predecessor of another dialect, and so is used only on request.
[[nodiscard]] bool is_superseded(const Dialect& dialect);
/// The dialects that a stored patch can name.
[[nodiscard]] std::vector<const Dialect*> dialects_in_patches();

[[nodiscard]] std::vector<Syntax> all_syntaxes();
/// Their names, in the same order.
[[nodiscard]] std::vector<std::string> syntax_names();

[[nodiscard]] std::string_view name_of(Syntax syntax);
[[nodiscard]] std::optional<Syntax> syntax_named(std::string_view name);
[[nodiscard]] std::optional<Syntax> syntax_of_extension(std::string_view file_name);

}  // namespace reflectdiff

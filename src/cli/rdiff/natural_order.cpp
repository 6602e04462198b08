#include "cli/rdiff/natural_order.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

/// Takes the digits off the front of `text`. The result orders as their number does.
std::pair<std::size_t, std::string_view> take_number(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of('0'), text.size()));
    const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
    text.remove_prefix(digits.size());
    return {digits.size(), digits};
}

}  // namespace

bool is_naturally_before(std::string_view a, std::string_view b) {
    std::string_view rest_of_a = a;
    std::string_view rest_of_b = b;
    while (!rest_of_a.empty() && !rest_of_b.empty()) {
        if (is_digit(rest_of_a[0]) && is_digit(rest_of_b[0])) {
            const auto order = take_number(rest_of_a) <=> take_number(rest_of_b);
            if (std::is_neq(order)) return std::is_lt(order);
        } else if (rest_of_a[0] == rest_of_b[0]) {
            rest_of_a.remove_prefix(1);
            rest_of_b.remove_prefix(1);
        } else {
            break;
        }
    }
    return rest_of_a == rest_of_b ? a < b : rest_of_a < rest_of_b;
}

}  // namespace reflectdiff::cli

#include "support/markers.hpp"

#include <algorithm>

namespace reflectdiff::test {

std::string keeping(std::string_view marked, Side side) {
    std::string text;
    bool keeps = true;
    while (!marked.empty()) {
        const std::string_view line = marked.substr(0, std::min(marked.find('\n'), marked.size() - 1) + 1);
        marked.remove_prefix(line.size());
        if (line.starts_with("<<<<<<<")) {
            keeps = side == Side::ours;
        } else if (line.starts_with("|||||||")) {
            keeps = side == Side::base;
        } else if (line.starts_with("=======")) {
            keeps = side == Side::theirs;
        } else if (line.starts_with(">>>>>>>")) {
            keeps = true;
        } else if (keeps) {
            text += line;
        }
    }
    return text;
}

}  // namespace reflectdiff::test

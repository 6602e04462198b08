#pragma once

#include <string>
#include <vector>

#include "ecs/access/check.hpp"

/// rcheck's findings in words. Every format takes its wording from here.
namespace reflectdiff::check_report {

struct Remark {
    std::string text;
    access::DeclarationSite site{};
};

/// `label` is `witness`, `note` or `world` for a note, and the kind of edit for a fix.
struct Line {
    std::string_view label;
    std::string text;
};

struct Explanation {
    Remark headline;
    std::vector<Remark> related{};
    std::vector<Line> notes{};
    std::vector<Line> fixes{};

    /// All of it as plain lines, for the formats that take one message.
    [[nodiscard]] std::string as_text() const;
};

/// Finding the fixes is most of the cost, so this is done only for what is shown.
[[nodiscard]] Explanation explain(const access::Analysis& analysis, const access::Finding& finding);

}  // namespace reflectdiff::check_report

#pragma once

#include <deque>
#include <map>

#include "ecs/access/manifest/schedule_draft.hpp"

namespace reflectdiff::access {

/// What `allow_ambiguous` lists. A pattern can be matched only when every name has been seen.
struct AllowList {
    struct Pattern {
        std::string text;
        DeclarationSite site;
    };

    ComponentSet components;
    std::vector<Pattern> patterns;
};

/// The schedules of all Apps while their files are being read. The App with no name is that of a file without `apps`.
class Drafts {
public:
    [[nodiscard]] ScheduleDraft& schedule(const std::string& app, const std::string& name);
    /// The systems that are in no schedule.
    [[nodiscard]] ScheduleDraft& standalone();
    /// The list of the App with no name holds for all.
    [[nodiscard]] AllowList& allowed_in(const std::string& app) { return allowed_[app]; }

    /// Moves the schedules into `manifest`, with Bevy's own order and default filters.
    void finish(Manifest& manifest) &&;

    ComponentSet disabling;

private:
    std::deque<ScheduleDraft> drafts_;
    std::map<std::pair<std::string, std::string>, ScheduleDraft*> by_name_;
    std::map<std::string, AllowList> allowed_;
};

}  // namespace reflectdiff::access

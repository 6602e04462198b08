#pragma once

#include <array>

#include "ecs/access/manifest/schedule_draft.hpp"
#include "ecs/access/manifest/vocabulary.hpp"

namespace reflectdiff::access {

/// The keys of a schedule, which a manifest with only one may have at its top.
inline constexpr std::array<std::string_view, 6> schedule_keys{
    "systems", "sets", "chains", "chains_ignore_deferred", "chains_weak", "auto_insert_apply_deferred"};

/// Reads the systems, sets and chains that one file declares.
class ScheduleReader {
public:
    ScheduleReader(Manifest& manifest, Vocabulary& vocabulary, const LineIndex& file)
        : manifest_(manifest), vocabulary_(vocabulary), file_(file) {}

    void read(const Config& schedule, ScheduleDraft& draft);
    void read_system(const Config& entry, ScheduleDraft& draft);
    /// A component's name, or a list of them. Null has none.
    [[nodiscard]] ComponentSet components(const Config* names,
                                          ComponentNames::Use use = ComponentNames::Use::component);
    [[nodiscard]] DeclarationSite site(const Config& value) const { return {&file_, value.span()}; }

private:
    [[nodiscard]] NodeReference reference(const Config& name) const;
    [[nodiscard]] NodeReference chain_step(const Config& name, ScheduleDraft& draft) const;
    void read_set(const Config& entry, ScheduleDraft& draft);
    void read_plain_access(const Config& entry, System& system);
    /// A name, or `{name, params}`.
    void read_function(const Config& entry, System& system, std::size_t stage);
    [[nodiscard]] Acceptance read_acceptance(const Config& entry) const;
    void read_conditions(const Config& entry, Scheduled& node);
    void read_links(const Config& entry, const NodeReference& node, ScheduleDraft& draft) const;
    void read_chain(const Config& chain, Link::Kind kind, ScheduleDraft& draft) const;

    Manifest& manifest_;
    Vocabulary& vocabulary_;
    const LineIndex& file_;
};

}  // namespace reflectdiff::access

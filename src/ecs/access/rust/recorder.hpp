#pragma once

#include "ecs/access/manifest/manifest.hpp"
#include "ecs/access/rust/values.hpp"

/// What the calls to `add_systems`, `configure_sets` and their like put into each App.
namespace reflectdiff::access::rust {

struct LinkRecord {
    const LinkKey* key = nullptr;
    Label other{};
    DeclarationSite site{};
    std::optional<std::size_t> node{};  ///< For a step of a chain, which means one instance of a system.
    bool is_of_unread_code = false;
};

/// The branch that was taken at each `if` or `match` on the way to a call, by the number of that choice.
using BranchPath = std::vector<std::pair<std::size_t, std::size_t>>;

struct ConditionRecord {
    ValuePtr value;
    ConditionText text;
};

/// No value in a record is deferred, so reading the records runs no more code.
struct NodeRecord {
    enum class Kind { set, system, sync_point };

    Kind kind = Kind::set;
    Label label{};
    Tokens written{};
    std::vector<ValuePtr> stages{};  ///< A system's function, and those that it is piped into.
    std::vector<std::string> stage_ids{};
    std::vector<LinkRecord> links{};
    std::vector<ConditionRecord> conditions{};
    BranchPath branches{};
    bool is_ambiguous_with_all = false;  ///< Also where its order could not be worked out.
    bool is_of_unread_code = false;
};

struct ScheduleRecord {
    Label label{};
    ValuePtr given_label{};  ///< Of one that the code makes itself.
    std::deque<NodeRecord> nodes{};
    std::unordered_map<std::string, std::vector<std::size_t>> by_id{};
    std::vector<std::pair<Label, LinkRecord>> allowed_pairs{};  ///< By `ignore_ambiguity`.

    bool has_automatic_sync_points = true;
    bool is_identified = true;  ///< If not, orderings made elsewhere may be of the same schedule.
};

struct AppRecord {
    std::string name{};
    std::deque<ScheduleRecord> schedules{};
    std::unordered_map<std::string, ScheduleRecord*> by_id{};
    std::map<std::string, AppRecord*> sub_apps{};
    std::set<std::string> plugins{};
    std::vector<RustType> allowed_ambiguous{};
    bool is_partial = false;  ///< It holds plugins that no App adds, so sets may be ordered elsewhere.
    bool has_unread_plugin = false;
};

class Recorder {
public:
    explicit Recorder(const Crates& crates) : crates_(crates) {}

    AppRecord& add_app(const std::string& name);
    AppRecord& sub_app(AppRecord& app, const ValuePtr& label);
    ScheduleRecord& schedule(AppRecord& app, const ValuePtr& label);
    /// A Schedule that the code makes itself, whose `label` may be null. It stays apart until it is moved into an App.
    ScheduleRecord& new_schedule(AppRecord& app, const ValuePtr& label);
    void move_into(AppRecord& app, ScheduleRecord& made);
    void insert_sub_app(AppRecord& app, const ValuePtr& label, AppRecord& sub);

    /// `configs` is the last argument of `add_systems` or of `configure_sets`.
    void add(ScheduleRecord& schedule, const ValuePtr& configs, NodeRecord::Kind kind);
    /// What `ignore_ambiguity` does.
    void allow_pair(ScheduleRecord& schedule, const ValuePtr& first, const ValuePtr& second);
    /// An observer, or a system that is run on demand.
    void add_standalone(const ValuePtr& system);

    /// Warns if `place` is in the game's own source.
    void warn(const Tokens& place, std::string message, std::string hint = {});

    [[nodiscard]] std::size_t new_choice() { return choices_++; }

    BranchPath branches;
    std::deque<AppRecord> apps;
    ScheduleRecord standalone;
    std::vector<RustType> disabling;
    std::vector<Diagnostic> warnings;
    std::unordered_set<std::string> sets_of_unknown_schedules;

private:
    /// The nodes that one expression adds. A chain links the last ones of each step to the first ones of the next.
    struct Group {
        std::vector<std::size_t> all{};
        std::vector<std::size_t> first{};
        std::vector<std::size_t> last{};
        bool is_one_line = true;  ///< Whether `first` and `last` are at the two ends of an order over all of it.
        bool has_gap = false;     ///< Whether a member was left out, with the order that it would carry.
    };

    Group add_configs(const ValuePtr& written);
    Group add_members(const Value& tuple, const LinkKey* chain);
    Group add_configured(const Value& configured);
    Group add_set(const ValuePtr& value, const Tokens& written);
    Group add_system(const ValuePtr& value, const Tokens& written);
    void link(const Group& group, const LinkKey& key, const ValuePtr& target);
    void link_steps(const Group& earlier, const Group& later, const LinkKey& key);
    void give_up_order(const Group& group);

    const Crates& crates_;
    std::set<std::string> app_names_;
    std::map<std::string, std::size_t> app_numbers_;
    const LinkKey* pending_chain_ = nullptr;  ///< For the next tuple that is met.
    std::size_t choices_ = 0;
    std::size_t steps_ = 0;
    ScheduleRecord* schedule_ = nullptr;
    NodeRecord::Kind kind_ = NodeRecord::Kind::system;
    std::size_t depth_ = 0;
    std::size_t visits_ = 0;
};

/// The ordering that a method such as `chain` makes, or null.
[[nodiscard]] const LinkKey* chain_key(std::string_view method);
/// Whether `name` is one of the methods that configure systems and sets, or combine run conditions.
[[nodiscard]] bool is_configuring_method(std::string_view name);

}  // namespace reflectdiff::access::rust

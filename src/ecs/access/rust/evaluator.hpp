#pragma once

#include "ecs/access/rust/recorder.hpp"

namespace reflectdiff::access::rust {

/// Runs the code that builds an App, as far as its source allows, and tells a Recorder what is added.
///
///     let schedule = self.schedule;                              a field of the plugin, set by its `new`
///     app.add_systems(schedule, (aim::<T>, fire).chain());       T is what the plugin was added with
///
/// To match such calls by pattern would miss most real games, since labels, plugins and systems pass through variables,
/// fields, generics and helper functions. So statements are evaluated in order, straight from their tokens. Whatever
/// cannot end up in an App is an unknown Value, both branches of an `if` are taken, and a loop runs once unless its
/// elements are known. A call that cannot add anything by itself is deferred, so the rest of the game is never run.
///
/// The parts are in statements.cpp, expressions.cpp, paths.cpp, calls.cpp and app_calls.cpp.
class Evaluator {
public:
    Evaluator(Crates& crates, TypeResolver& types);

    /// Runs a function whose callers are not known, or adds a plugin or a group of them. `app` gives the App that gets
    /// whatever is not added to one that the code makes itself. Returns the other functions that were entered.
    std::unordered_set<const Item*> run(const Item& root, Recorder& recorder, std::function<AppRecord&()> app);

private:
    using Values = std::vector<ValuePtr>;

    /// One running function or closure.
    struct Frame {
        Context context{};
        std::string path{};
        std::unordered_map<std::string_view, Values> variables{};
        std::vector<std::string_view> declared{};  ///< In order, so that a block can drop its own.
        Values returned{};
        std::size_t open_branches = 0;
        bool is_returning = false;
    };

    struct Call {
        std::string_view name{};
        std::vector<RustType> type_arguments{};
        Values arguments{};
        Tokens written{};
    };

    /// Counts one level of recursion and one step while it lives.
    class Step {
    public:
        Step(Evaluator& evaluator, const Tokens& place);
        Step(const Step&) = delete;
        Step& operator=(const Step&) = delete;
        ~Step() { --depth_; }

    private:
        std::size_t& depth_;
    };

    // statements.cpp
    ValuePtr block(Tokens tokens);
    ValuePtr statement(Tokens& tokens);
    void let_statement(Tokens& tokens);
    bool assignment(Tokens& tokens);
    ValuePtr if_expression(Tokens& tokens);
    ValuePtr match_expression(Tokens& tokens);
    void loop_expression(Tokens& tokens);
    /// Evaluates `body` as one branch of a choice. Null if it returns from the function.
    ValuePtr in_branch(std::size_t choice, std::size_t branch, const std::function<ValuePtr()>& body);
    void bind(Tokens pattern, const ValuePtr& value);
    void drop_variables(std::size_t kept);
    [[nodiscard]] ValuePtr variable(std::string_view name) const;
    /// Takes an expression that is not compiled, or is not to run yet.
    void skip_expression(Tokens& tokens, bool allows_struct = true);

    // expressions.cpp
    ValuePtr expression(Tokens& tokens, bool allows_struct = true);
    ValuePtr operand(Tokens& tokens, bool allows_struct);
    ValuePtr primary(Tokens& tokens, bool allows_struct);
    ValuePtr postfix(ValuePtr value, Tokens& tokens, const Tokens& start);
    Values list(Tokens tokens);
    ValuePtr closure(Tokens& tokens, bool allows_struct);
    ValuePtr path_expression(Tokens& tokens, bool allows_struct);
    ValuePtr struct_literal(const ValuePtr& path, Tokens fields, const Tokens& written);
    std::vector<RustType> type_arguments(Tokens& tokens);

    // paths.cpp
    struct Segment {
        std::string_view name;
        std::vector<RustType> arguments{};
    };
    ValuePtr value_of_path(std::vector<Segment> path, Namespace space, const Tokens& written);
    ValuePtr value_of_item(const Item& item, std::span<const RustType> arguments, Context outer, const Tokens& written);
    ValuePtr value_of_member(RustType type, const Segment& name, const Tokens& written);
    ValuePtr default_of(const RustType& type, const Tokens& written);
    /// Fills the open generics of an object's type from the types of its fields.
    void infer_from_fields(Value& object);

    // calls.cpp
    ValuePtr call(const ValuePtr& callee, Values arguments, const Tokens& written);
    ValuePtr invoke(const Value& function, const Values& arguments, const Tokens& written);
    ValuePtr call_method(const ValuePtr& receiver, const Call& call);
    ValuePtr call_own_method(const ValuePtr& receiver, const Call& call);
    ValuePtr field(const ValuePtr& owner, std::string_view name, const Tokens& written);
    ValuePtr defer(Values inputs, const Tokens& written, std::function<ValuePtr()> compute);
    /// Runs the closures that add something, such as the one given to `with_children`.
    void run_closures(const Values& values);

    // app_calls.cpp
    /// These give null for a call that is not Bevy's.
    ValuePtr call_engine_function(const Value& callee, const Values& arguments, const Tokens& written);
    ValuePtr call_app_method(const ValuePtr& receiver, const Call& call);
    ValuePtr call_group_method(const ValuePtr& receiver, const Call& call);
    void add_plugins(const ValuePtr& app, const ValuePtr& written);
    void add_plugin(const ValuePtr& app, const ValuePtr& plugin, const Tokens& written);
    ValuePtr plugins_of_group(const ValuePtr& group);
    [[nodiscard]] ValuePtr value_of_app(AppRecord& app, const Tokens& written);
    [[nodiscard]] AppRecord& current_app();

    Crates& crates_;
    TypeResolver& types_;
    /// The game's methods that add something, by name. Null where several have one name.
    std::unordered_map<std::string_view, const Item*> registering_methods_;

    Recorder* recorder_ = nullptr;
    std::function<AppRecord&()> fallback_app_;
    AppRecord* last_app_ = nullptr;
    const Item* root_ = nullptr;
    std::unordered_set<const Item*> entered_;
    std::set<std::pair<const RustFile*, std::uint32_t>> running_;
    /// For each function's path, the positions of its closures in the order in which they were met.
    std::unordered_map<std::string, std::unordered_map<std::uint32_t, std::size_t>> closure_numbers_;
    Frame* frame_ = nullptr;
    bool is_skipping_ = false;
    std::size_t depth_ = 0;
    std::size_t steps_ = 0;
};

/// The one value that branches give, or all of them as alternatives.
[[nodiscard]] ValuePtr one_of(std::vector<ValuePtr> values, const Tokens& written);

}  // namespace reflectdiff::access::rust

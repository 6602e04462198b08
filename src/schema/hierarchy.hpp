#pragma once

#include <functional>
#include <map>
#include <set>

#include "reflect/entities.hpp"
#include "schema/integrity.hpp"

namespace reflectdiff {

/// Collects what the entities of one id space say of their parents, children, owners and parts, and checks that it
/// makes a forest on which they all agree.
class Hierarchy {
public:
    /// Where something is said: a part of the file's text.
    struct Statement {
        std::string_view source;
        std::string path;
    };
    using Report =
        std::function<void(Defect::Kind, std::vector<std::string> ids, std::string message, const Statement&)>;

    /// Notes a reference with a `relation`, made by `speaker` or from outside any entity. `is_defined` says whether
    /// there is an entity of that id.
    void add(const std::optional<std::string>& speaker, const Reference& reference, bool is_defined);
    void add_owner(const std::string& part, const std::string& owner, Statement statement);

    void check(const Report& report) const;

private:
    /// What entities say in one direction, such as "this is my parent".
    struct Claims {
        std::multimap<std::pair<std::string, std::string>, Statement> made{};  ///< By speaker and the one spoken of.
        std::set<std::string> speakers{};                                      ///< Also those who name nobody.
        bool is_optional = false;

        /// Whether `speaker` should have named `other`, and does not.
        [[nodiscard]] bool lacks(const std::string& speaker, const std::string& other) const;
    };
    struct Parent {
        std::string id;
        const Statement* statement;
    };

    void check_agreement(const Report& report) const;
    void check_repeats(const Report& report) const;
    /// Each entity's parent, by its own word or else by the list that it is in.
    [[nodiscard]] std::map<std::string, Parent> find_parents(const Report& report) const;
    static void check_cycles(const std::map<std::string, Parent>& parents, const Report& report);

    Claims parents_;
    Claims children_;
    Claims owners_;
    Claims parts_{.is_optional = true};
    std::map<std::string, Statement> roots_;
};

}  // namespace reflectdiff

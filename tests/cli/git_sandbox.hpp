#pragma once

#include "support/sandbox.hpp"

namespace reflectdiff::test {

/// A repository that the user's own git configuration does not reach.
struct GitSandbox : Sandbox {
    GitSandbox() { shell("git init -qb main && git commit -q --allow-empty -m start"); }

    /// What a command prints on both streams.
    std::string shell(const std::string& command) const {
        return run("exec 2>&1; unset ${!GIT_*}; export LC_ALL=C HOME=$PWD/.. XDG_CONFIG_HOME= GIT_CONFIG_NOSYSTEM=1 "
                   "GIT_{AUTHOR,COMMITTER}_{NAME=test,EMAIL=test@example.com}; "
                   "save() { git add -A && git commit -qm save; }; " +
                   command)
            .out;
    }

    /// Commits a file with the drivers on, and leaves `after` in the working tree.
    void edit(const std::string& name, std::string_view before, std::string_view after) const {
        write(name, before);
        shell("rpatch git-setup; save");
        write(name, after);
    }

    /// What `git merge` prints, and its exit code.
    std::string merge(const std::string& name, std::string_view base, std::string_view ours,
                      std::string_view theirs) const {
        edit(name, base, theirs);
        shell("git checkout -qb other; save; git checkout -q main");
        write(name, ours);
        return shell("save; git merge -q --no-edit other; echo exit $?");
    }
};

}  // namespace reflectdiff::test

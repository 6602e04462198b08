#pragma once

#include <cstdio>
#include <unistd.h>

#include <fmt/format.h>

#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct PageSandbox : Sandbox {
    /// Marks the test as skipped if there is none; return then.
    [[nodiscard]] bool has_browser() const {
        const bool found = run("command -v chromium").status == 0;
        if (!found) std::puts("SKIPPED: there is no chromium on the PATH");
        return found;
    }

    /// Opens the page that `rdiff arguments` writes, runs `steps` in it, and returns the lines that they `say`.
    std::string browse(const std::string& arguments, const std::string& steps) const {
        constexpr std::string_view helpers = R"js(
            const said = [], say = line => said.push(line);
            const all = selector => [...document.querySelectorAll(selector)];
            const shown = () => all(".row").filter(row => row.checkVisibility());
            const sayRows = () => shown().forEach(row => say([...row.children].map(c => c.textContent).join(" | ")));
            const enter = (id, text) => {
              const field = document.getElementById(id);
              field.value = text;
              for (const type of ["input", "change"]) field.dispatchEvent(new Event(type));
              say(`${text}: ${document.querySelector("output").value}`);
            };)js";
        write("page.html",
              run("rdiff --format html " + arguments).out +
                  fmt::format("<script>{{ {} try {{ {} }} catch (error) {{ say(error); }}"
                              "document.body.textContent = encodeURIComponent(said.join('\\n')); }}</script>",
                              helpers, steps));
        const Outcome outcome = run(fmt::format(
            "HOME=$PWD timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run --disable-sync "
            "--disable-background-networking --disable-component-update --user-data-dir=profile {} --dump-dom "
            "\"file://$PWD/page.html\" | sed -n 's/.*<body>\\([^<]*\\).*/\\1/; T; s/%/\\\\x/g; p' > said;"
            "printf '%b\\n' \"$(cat said)\"",
            ::geteuid() == 0 ? "--no-sandbox" : ""));
        return outcome.out;
    }
};

}  // namespace reflectdiff::test

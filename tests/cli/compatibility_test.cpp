// What users stored with a release must open in every later one. The samples are never regenerated.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

template <int Folder>
struct StoredFiles : Sandbox {
    StoredFiles() { run(fmt::format("cp -r $TESTDATA/compatibility/{}/. .", Folder)); }

    /// Runs commands that must all succeed, with no warning, and gives what they print.
    [[nodiscard]] std::string output_of(const std::string& commands) const {
        const Outcome outcome = run("set -eo pipefail; " + commands);
        BOOST_TEST(outcome.status == 0, commands << '\n' << outcome.out << outcome.err);
        BOOST_TEST(outcome.err == "");
        return outcome.out;
    }
};

BOOST_FIXTURE_TEST_SUITE(stored_by_release_1, StoredFiles<1>)

BOOST_AUTO_TEST_CASE(patches_apply_and_reverse_in_each_form) {
    for (const char* sample : {"lists", "yaml", "renumbered", "anchors", "stages"}) {
        const auto in_sample = [&](const std::string& command) {
            return output_of(fmt::format("cd patches/{}; {}", sample, command));
        };
        const std::string old_text = in_sample("cat old.*");
        const std::string new_text = in_sample("cat new.*");
        for (const std::string patch : {"change.rpatch", "change.bin", "one-way.rpatch", "one-way.bin"})
            BOOST_TEST(in_sample("rpatch apply old.* --exact " + patch) == new_text);
        for (const std::string patch : {"change.rpatch", "change.bin"})
            BOOST_TEST(in_sample("rpatch apply new.* --exact --reverse " + patch) == old_text);
    }
}

BOOST_AUTO_TEST_CASE(stored_hashes_still_find_an_edit_in_a_list_that_has_shifted) {
    const std::string shift = R"(sed 's/"start"/"earlier", "start"/' patches/lists/)";
    BOOST_TEST(output_of(shift + "old.json | rpatch apply - patches/lists/change.rpatch") ==
               output_of(shift + "new.json"));
}

// That release read `Wave #1` as `Wave`, and `2e000000` as the number 2. Its hashes and old values say so.
BOOST_AUTO_TEST_CASE(a_patch_for_unity_is_applied_in_the_reading_that_it_was_made_in) {
    const auto asset = [](const std::string& cooldowns, const std::string& waves) {
        return "--- !u!114 &1\nMonoBehaviour:\n  m_Name: Door #1\n  cooldowns: " + cooldowns + "\n  waves:\n" + waves +
               "  - 2e000000\n";
    };
    const std::string before = asset("1e000000", "  - first\n  - Wave #1\n  - 0100000002000000\n");
    const std::string after = asset("1f000000", "  - first\n  - Wave #1\n  - 0100000003000000\n") +
                              "--- !u!1 &2\nGameObject:\n  m_Name: Gate #2\n";
    write("old.asset", before);
    write("new.asset", after);
    write("change.rpatch", R"({"rpatch":1,"stream":true,"layout":"yaml, 2 spaces","changes":[
{"op":"modify","path":[{"where":{"&":1}},"MonoBehaviour","cooldowns"],"old":1e000000,"new":"1f000000"},
{"op":"modify","path":[{"where":{"&":1}},"MonoBehaviour","waves",{"at":1,"of":4,"near":{"0":"f289fc12","2":"2f5da317"}}],
 "old_source":{"yaml":"0100000002000000"},"new_source":{"yaml":"0100000003000000"}},
{"op":"insert","path":[{"where":{"&":2}}],"after":{"where":{"&":1}},
 "new_source":{"yaml":"!u!1 &2\nGameObject:\n  m_Name: Gate #2"}}]})");
    BOOST_TEST(output_of("rpatch apply old.asset change.rpatch") == after);
    BOOST_TEST(output_of("rpatch apply new.asset change.rpatch --reverse") == before);

    write("newer.asset", replace_all(after, "Door #1", "Door #3"));
    run("rdiff new.asset newer.asset --format patch > later.rpatch");
    BOOST_TEST(output_of("rpatch compose change.rpatch later.rpatch | rpatch apply old.asset -") ==
               read("newer.asset"));
}

BOOST_AUTO_TEST_CASE(a_one_way_patch_still_refuses_a_wrong_base) {
    BOOST_TEST(run("cd patches/lists; sed 's/\"hp\": 20/\"hp\": 21/' old.json | rpatch apply - one-way.bin").status ==
               1);
}

BOOST_AUTO_TEST_CASE(a_history_gives_back_every_version_and_takes_new_ones) {
    const auto after = [&](const std::string& command) {
        return output_of("cd history; rpatch " + command + " save.yaml >/dev/null; cat save.yaml");
    };
    BOOST_TEST(contains(output_of("rpatch log history/save.yaml --patch"), "mana: 100 -> 65"));
    BOOST_TEST(after("undo") == read("history/version-1.yaml"));
    BOOST_TEST(after("redo") == read("history/version-2.yaml"));
    BOOST_TEST(after("redo") == read("history/version-3.yaml"));
    write("history/save.yaml", "hp: 1\n");
    BOOST_TEST(after("record") == "hp: 1\n");
    BOOST_TEST(after("undo") == read("history/version-3.yaml"));
}

BOOST_AUTO_TEST_CASE(a_schema_and_its_settings_mean_what_they_did) {
    BOOST_TEST(contains(output_of("cd schema; rschema validate old.json new.json --schema schema.yaml"), "valid"));
    BOOST_TEST(run("cd schema; rdiff old.json new.json --format json").out == read("schema/changes.json"));
}

BOOST_AUTO_TEST_CASE(an_at_sign_still_names_a_field_that_is_called_so) {
    write("a.json", R"({"@": 1, "units": [{"hp": 1, "@": 7}, {"hp": 1, "@": 8}]})");
    write("b.json", R"({"@": 2, "units": [{"hp": 5, "@": 8}]})");
    write("s.yaml", "rules: [{path: '@', ignore: true}, {path: units, key: '@'}]");
    for (const std::string options : {"--ignore @ --key units=@", "--schema s.yaml"}) {
        const Outcome outcome = run("rdiff a.json b.json " + options);
        BOOST_TEST(contains(outcome.out, "units[@=8].hp: 1 -> 5"), outcome.out);
        BOOST_TEST(outcome.out.ends_with("2 changes: 1 modified, 1 deleted\n"), outcome.out);
        BOOST_TEST(outcome.err == "");
    }
}

BOOST_AUTO_TEST_CASE(a_patch_by_first_keys_is_not_offered_to_that_release) {
    write("a.json", R"([{"x": 1}])");
    write("b.json", R"([{"x": 1}, {"y": 2}])");
    const std::string patch = run("rdiff a.json b.json --key .=@ --format patch").out;
    BOOST_TEST(contains(patch, R"({"where":{"@":"y"}})"), patch);
    BOOST_TEST(patch.starts_with(R"({"rpatch":2,)"), patch);
}

BOOST_AUTO_TEST_CASE(a_manifest_has_just_the_findings_that_its_baseline_accepts) {
    const std::string report =
        output_of("cd manifest; rcheck manifest.yaml --rules bevy-0.19 --baseline baseline.json --format json");
    for (const char* part : {R"("findings": [])", R"("accepted": 2)", R"("stale": [])"})
        BOOST_TEST(contains(report, part), report);
}

BOOST_AUTO_TEST_CASE(workloads_run_with_every_key_as_written) {
    for (const char* command : {"delta", "reserve"}) {
        const std::string workload = fmt::format("workloads/{}.yaml", command);
        const std::string report =
            replace_all(output_of(fmt::format("rsim {} {} --format json", command, workload)), "\"", "");
        const std::string keys = read(workload);
        for (const std::string_view line : split(trim(keys), '\n'))
            BOOST_TEST(contains(report, ' ' + std::string(line)), line);
    }
}

BOOST_AUTO_TEST_CASE(a_file_of_a_later_version_is_refused_as_such) {
    for (const auto& [file, command] : {
             std::pair("patches/lists/change.rpatch", "rpatch show patches/lists/change.rpatch"),
             {"history/save.yaml.rhistory", "rpatch log history/save.yaml"},
             {"schema/schema.yaml", "rschema show schema/schema.yaml"},
             {"schema/.rdiff.yaml", "rdiff schema/old.json schema/new.json"},
             {"manifest/baseline.json", "rcheck manifest/manifest.yaml --baseline manifest/baseline.json"},
             {"manifest/manifest.yaml", "rcheck manifest/manifest.yaml"},
             {"workloads/delta.yaml", "rsim delta workloads/delta.yaml"},
             {"workloads/reserve.yaml", "rsim reserve workloads/reserve.yaml"},
         }) {
        const Outcome outcome =
            run(fmt::format(R"(sed -Ei '1,2s/(version|rpatch|rhistory)("?: ?)1/\1\299/' {}; {})", file, command));
        BOOST_TEST(outcome.status == 2, command);
        BOOST_TEST(contains(outcome.err, file), outcome.err);
        BOOST_TEST(contains(outcome.err, "version 99"), outcome.err);
    }
}

BOOST_AUTO_TEST_SUITE_END()

BOOST_FIXTURE_TEST_SUITE(stored_by_release_1_1, StoredFiles<2>)

BOOST_AUTO_TEST_CASE(the_proofs_of_patches_hold_on_one_other_file_and_refuse_another) {
    for (const std::string_view sample : {"variants", "entities", "nameless", "renumbered", "nodes", "grid", "aliases",
                                          "long-values", "spelled-text", "exact", "unity", "json5"}) {
        // Reading JSON5 always brings a note.
        const std::string enter = fmt::format("cd patches/{}; {}", sample, sample == "json5" ? "exec 2>notes; " : "");
        for (const char* patch : {"change.rpatch", "change.bin", "one-way.rpatch"}) {
            const auto applied_to = [&](std::string_view file) {
                return fmt::format("{}rpatch apply {} {}", enter, file, patch);
            };
            BOOST_TEST(output_of(applied_to("old.* --exact")) == output_of(enter + "cat new.*"));
            BOOST_TEST(output_of(applied_to("other.*")) == output_of(enter + "cat result.*"));
            BOOST_TEST(run(applied_to("refused.*")).status == 1, sample);
        }
        BOOST_TEST(output_of(enter + "rpatch apply new.* --reverse change.bin") == output_of(enter + "cat old.*"));
        BOOST_TEST(output_of(enter + "rpatch apply result.* --reverse change.rpatch") ==
                   output_of(enter + "cat other.*"));
    }
}

BOOST_AUTO_TEST_CASE(a_history_with_a_patch_of_version_2_is_shown_and_undone) {
    BOOST_TEST(contains(output_of("rpatch log history/door.unity --patch"), R"("Door #1" -> "Door #2")"));
    BOOST_TEST(output_of("cd history; rpatch undo door.unity >/dev/null; cat door.unity") ==
               read("history/version-1.unity"));
}

BOOST_AUTO_TEST_CASE(a_schema_with_the_new_attributes_means_what_it_did) {
    BOOST_TEST(run("cd schema; rdiff base.yaml theirs.yaml --schema schema.yaml --format json").out ==
               read("schema/changes.json"));
    const Outcome merged = run("cd schema; rpatch merge base.yaml ours.yaml theirs.yaml --schema schema.yaml");
    BOOST_TEST(merged.status == 0, merged.err);
    BOOST_TEST(merged.out == read("schema/merged.yaml"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

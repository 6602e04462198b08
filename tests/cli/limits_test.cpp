// Small inputs that ask for too much. Each must be refused by the name of its limit, within 2 GB of address space.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

struct LimitSandbox : Sandbox {
    LimitSandbox() {
        write("a.json", R"({"a": 1})");
        // Sanitizers reserve terabytes, so under them the limits are checked without the cap.
        if (run(cap + "rdiff --version").status != 0) cap.clear();
    }

    void expect_refusal(const std::string& command, std::string_view words) const {
        const Outcome outcome = run(cap + command);
        BOOST_TEST(outcome.status == 2, command << " exits " << outcome.status);
        BOOST_TEST(contains(outcome.err, words), command << " says " << outcome.err);
    }

    /// As a snapshot, a schema, a manifest and a workload.
    void expect_every_reader_to_refuse(const std::string& file, std::string_view words) const {
        for (const std::string command : {"rdiff a.json ", "rschema show ", "rcheck ", "rsim delta "})
            expect_refusal(command + file, words);
    }

    static std::string repeated(std::string_view text, std::size_t count) {
        return replace_all(std::string(count, '#'), "#", text);
    }

    static std::string nested(std::string_view open, std::string_view core, std::string_view close) {
        return repeated(open, 2000).append(core) + repeated(close, 2000);
    }

    /// A binary patch whose first frame claims `claimed` bytes and holds `blocks` runs of 128 kB.
    static std::string binary_patch(std::uint64_t claimed, std::size_t blocks) {
        const auto little_endian = [](std::uint64_t value) {
            std::string bytes;
            for (; bytes.size() < 8; value >>= 8) bytes += static_cast<char>(value);
            return bytes;
        };
        const std::string bytes = "\x89RPB\x01\x28\xB5\x2F\xFD\xC0\x38" + little_endian(claimed) +
                                  repeated({"\x02\x00\x10 ", 4}, blocks - 1) + std::string("\x03\x00\x10 ", 4);
        return bytes + little_endian(hash_bytes(bytes));
    }

    std::string cap = "ulimit -v 2000000; ";
};

BOOST_FIXTURE_TEST_SUITE(limit, LimitSandbox)

BOOST_AUTO_TEST_CASE(a_file_of_four_gibibytes) {
    run("truncate -s 4G big.json");
    expect_every_reader_to_refuse("big.json", "big.json: error: the file size limit is reached");
    for (const std::string command :
         {"rpatch apply a.json big.json", "rpatch record big.json", "rdiff a.json - < big.json"})
        expect_refusal(command, "error: the file size limit is reached");
}

BOOST_AUTO_TEST_CASE(nesting_in_each_syntax) {
    write("deep.json", nested("[", "", "]"));
    write("deep.ron", nested("A(", "", ")"));
    write("flow.yaml", "a: " + nested("{a: ", "1", "}"));
    write("block.yaml", nested("- ", "a", ""));
    expect_every_reader_to_refuse("flow.yaml", "the nesting limit is reached");
    for (const std::string command :
         {"rdiff a.json deep.json", "rdiff a.json deep.ron", "rdiff a.json block.yaml", "rpatch show deep.json"})
        expect_refusal(command, "the nesting limit is reached");
}

BOOST_AUTO_TEST_CASE(nesting_in_types_parameters_and_patches) {
    write("type.yaml", "root: " + nested("Vec<", "u8", ">"));
    write("system.yaml", "systems: [{name: a, params: ['Query<" + nested("(", "&A", ",)") + ">']}]");
    write("pointer.json", R"([{"op": "add", "path": ")" + nested("/a", "", "") + R"(", "value": 1}])");
    for (const std::string command :
         {"rschema show type.yaml", "rcheck system.yaml", "rpatch apply a.json pointer.json"})
        expect_refusal(command, "the nesting limit is reached");
}

BOOST_AUTO_TEST_CASE(includes_that_never_end) {
    write("a.yaml", "include: [sub/b.yaml]");
    write("sub/b.yaml", "include: [../a.yaml]");
    expect_refusal("rschema show a.yaml", "sub/b.yaml:1:11: error: '../a.yaml' includes itself");
    expect_refusal("rcheck a.yaml", "sub/b.yaml:1:11: error: the includes form a cycle: a.yaml -> sub/b.yaml -> ");
    for (int i = 0; i < 520; ++i) write(fmt::format("{}.yaml", i), fmt::format("include: [{}.yaml]", i + 1));
    for (const std::string command : {"rschema show 0.yaml", "rcheck 0.yaml"})
        expect_refusal(command, "the nesting limit is reached: includes may be 512 deep");
}

BOOST_AUTO_TEST_CASE(aliases_of_aliases_of_long_text_and_of_merged_maps) {
    std::string levels = "a0: &a0 [1]\n";
    for (int i = 1; i < 12; ++i)
        levels += fmt::format("a{0}: &a{0} [{1}]\n", i, repeated(fmt::format("*a{},", i - 1), 9));
    write("levels.yaml", levels);
    write("text.yaml", "a: &a " + repeated("x", 200'000) + "\nb: [" + repeated("*a,", 1000) + "]\n");
    write("merged.yaml", "a: &a {k: [" + repeated("1,", 5000) + "]}\nb: [" + repeated("{<<: *a},", 1000) + "]\n");
    expect_every_reader_to_refuse("levels.yaml", "the alias expansion limit is reached");
    expect_every_reader_to_refuse("text.yaml", "the alias expansion limit is reached");
    expect_refusal("rdiff a.json merged.yaml", "the alias expansion limit is reached");
}

BOOST_AUTO_TEST_CASE(patches_that_claim_or_have_a_huge_size) {
    write("claims", binary_patch(std::uint64_t{1} << 60, 1));
    expect_refusal("rpatch show claims", "claims: error: this binary patch reaches the file size limit");
    write("expands", binary_patch(std::uint64_t{3} << 30, 3 << 13));
    expect_refusal("rpatch apply a.json expands", "expands: error: this binary patch reaches the expansion limit");
    write("lies", binary_patch(200'000, 3 << 13));
    expect_refusal("rpatch apply a.json lies", "lies: error: this binary patch is damaged");
    std::vector<std::string> copies;
    for (int i = 0; i < 60; ++i) copies.push_back(fmt::format(R"({{"op": "copy", "from": "", "path": "/{}"}})", i));
    write("doubles.json", '[' + join(copies, ",") + ']');
    expect_refusal("rpatch apply a.json doubles.json", "the expansion limit is reached");
}

BOOST_AUTO_TEST_CASE(workloads_beyond_memory_or_range) {
    for (const std::string arguments :
         {"delta --set entities=4e9", "delta --set spawns=4e9", "reserve --set frames=1e8 --set remote_per_frame=1e8"})
        expect_refusal("rsim " + arguments, "rsim: error: this workload needs about ");
    for (const std::string arguments :
         {"delta --set entities=1e99", "delta --set threads=-1", "reserve --set id_bits=64"})
        expect_refusal("rsim " + arguments, "expected a whole number from 1 to ");
}

BOOST_AUTO_TEST_CASE(sets_nested_too_deep_for_boxes_are_drawn_with_lines) {
    std::string manifest = "systems: [{name: a}]\nsets:\n";
    for (int i = 0; i < 99; ++i) manifest += fmt::format("- {{name: s{}, in_set: [s{}]}}\n", i, i + 1);
    write("m.yaml", manifest);
    BOOST_TEST(run("rcheck m.yaml --format dot | grep -c arrowhead=odot").out == "3\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

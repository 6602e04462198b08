#include <array>
#include <atomic>
#include <thread>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/parallel.hpp"
#include "reflectdiff/reflect.hpp"

namespace reflectdiff::test {
namespace {

constexpr int unit_count = 2200;
constexpr int client_count = 3;

/// A file of over 64 KiB, which is parsed lazily, in which every `stride`th unit is hurt.
std::string world_text(Syntax syntax, int stride) {
    std::string text = syntax == Syntax::yaml ? "units:\n" : syntax == Syntax::ron ? "(units: [\n" : "{\"units\": [\n";
    for (int id = 0; id < unit_count; ++id) {
        const int hp = stride > 0 && id % stride == 0 ? stride : 100;
        text += syntax == Syntax::yaml ? fmt::format("- id: {}\n  hp: {}\n  at: [1, 2]\n", id, hp)
                : syntax == Syntax::ron
                    ? fmt::format("(id: {}, hp: {}, at: [1, 2]),\n", id, hp)
                    : fmt::format(R"({}{{"id": {}, "hp": {}, "at": [1, 2]}})", id > 0 ? ",\n" : "", id, hp);
    }
    return text + (syntax == Syntax::yaml ? "" : syntax == Syntax::ron ? "])\n" : "]}\n");
}

/// All that one client does with the baseline, as text.
std::string serve_client(const Snapshot& baseline, const reflect::Schema& schema, const Diff& shared, int client) {
    const Snapshot state = Snapshot::parse(world_text(baseline.syntax(), 7 + client), "state", baseline.syntax());
    const Diff changes = diff(baseline, state, schema);
    const Snapshot patched = apply(changes.patch(), baseline);
    int total = 0;
    for (const reflect::Value unit : reflect::read(baseline, schema)["units"]) total += unit["hp"].as<int>();
    const Snapshot edited =
        reflect::Editor(baseline, schema).set(fmt::format("units[id={}].at[1]", client), 9).result();
    return changes.text() + patched.bytes() + std::to_string(total) + merge(baseline, edited, state, schema).bytes +
           shared.write(Format::patch) + std::to_string(reflect::changes_of(shared).leaves().size());
}

}  // namespace

BOOST_AUTO_TEST_SUITE(threads)

BOOST_AUTO_TEST_CASE(many_threads_share_one_snapshot_schema_and_diff) {
    const reflect::Schema schema = reflect::Schema::parse(
        "root: {struct: {units: {type: Vec<Unit>, key: id}}}\ntypes: {Unit: {struct: {id: u32, hp: u8, at: "
        "Vec<f32>}}}");
    for (const Syntax syntax : {Syntax::json, Syntax::yaml, Syntax::ron}) {
        BOOST_TEST(world_text(syntax, 0).size() > 65'536U);
        const auto serve_all = [&](bool at_once) {
            const Snapshot baseline = Snapshot::parse(world_text(syntax, 0), "baseline", syntax);
            const Diff shared = diff(baseline, Snapshot::parse(world_text(syntax, 50), "shared", syntax), schema);
            std::vector<std::string> results(client_count);
            std::vector<std::jthread> clients;
            for (int client = 0; client < client_count; ++client) {
                clients.emplace_back([&, client] { results[client] = serve_client(baseline, schema, shared, client); });
                if (!at_once) clients.back().join();
            }
            clients.clear();
            return results;
        };
        BOOST_TEST((serve_all(true) == serve_all(false)));
    }
}

BOOST_AUTO_TEST_CASE(the_limit_on_threads_holds_over_all_calls) {
    for (const std::size_t limit : {0U, 1U}) {
        BOOST_TEST(limit_threads(limit) == no_thread_limit);
        std::atomic<std::size_t> running = 0;
        std::atomic<bool> exceeded = false;
        std::atomic<int> jobs_done = 0;
        const auto call = [&] {
            const std::thread::id caller = std::this_thread::get_id();
            run_in_parallel(200, [&](std::size_t /*job*/) {
                const bool is_ours = std::this_thread::get_id() != caller;
                if (is_ours && ++running > limit) exceeded = true;
                std::this_thread::yield();
                if (is_ours) --running;
                ++jobs_done;
            });
        };
        {
            const std::array<std::jthread, 3> callers{std::jthread(call), std::jthread(call), std::jthread(call)};
        }
        BOOST_TEST(!exceeded);
        BOOST_TEST(jobs_done == 600);
        BOOST_TEST(limit_threads(no_thread_limit) == limit);
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

// What the programs make of the things that one engine writes in its own way.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(engines, Sandbox)

BOOST_AUTO_TEST_CASE(a_bevy_query_reply_is_compared_with_the_entities_of_a_scene) {
    write("live.json", R"({"jsonrpc": "2.0", "id": 1, "result": [
        {"entity": 4294967290, "components": {"bevy_ecs::name::Name": "Hero", "game::Hp": {"now": 5}}}]})");
    const std::string scene = R"((resources: {"game::Clock": (ticks: 3)}, entities: {
        4294967290: (components: {"bevy_ecs::name::Name": "Hero", "game::Hp": (now: 5)})}))";
    write("same.scn.ron", scene);
    write("hurt.scn.ron", replace_all(scene, "now: 5", "now: 4"));
    BOOST_TEST(run("rdiff live.json same.scn.ron").status == 0);
    const std::string report = run("rdiff live.json hurt.scn.ron").out;
    BOOST_TEST((contains(report, "5 -> 4") && report.ends_with("1 change: 1 modified\n")), report);
}

BOOST_AUTO_TEST_CASE(a_report_names_the_changed_cells_of_an_encoded_layer) {
    const std::string map = R"({"tiledversion": "1.10", "layers": [
        {"id": 1, "data": "AQAAAAEAAAABAAAA", "encoding": "base64", "height": 1, "width": 3}]})";
    write("a.tmj", map);
    write("b.tmj", replace_all(map, "AQAAAAEAAAABAAAA", "AQAAAAEAAAAHAAAA"));
    const std::string report = run("rdiff a.tmj b.tmj").out;
    BOOST_TEST(contains(report, ".data[2]: 1 -> 7  (x 2, y 0)"), report);
}

BOOST_AUTO_TEST_CASE(an_encoded_layer_that_is_no_base64_is_plain_text_and_a_mismatch) {
    const std::string map = R"({"tiledversion": "1.10", "layers": [
        {"id": 1, "data": "AQAAAA==", "encoding": "base64", "height": 1, "width": 1}]})";
    write("a.tmj", map);
    for (const std::string damaged : {"AQé€AA==", "AQ!AAA==", "=", "AQAAAA"}) {
        write("b.tmj", replace_all(map, "AQAAAA==", damaged));
        BOOST_TEST(contains(run("rdiff a.tmj b.tmj").out, R"("AQAAAA==" -> ")" + damaged), damaged);
        BOOST_TEST(run("rschema validate b.tmj").status == 1, damaged);
    }
}

BOOST_AUTO_TEST_CASE(the_shapes_of_each_tile_have_ids_of_their_own) {
    write("a.tsj", R"({"tiledversion": "1.10", "type": "tileset", "tiles": [
        {"id": 0, "objectgroup": {"objects": [{"id": 1, "width": 8}]}},
        {"id": 1, "objectgroup": {"objects": [{"id": 1, "width": 4}]}}]})");
    BOOST_TEST(run("rschema validate a.tsj").status == 0);
}

BOOST_AUTO_TEST_CASE(a_patch_goes_both_ways_past_documents_that_helm_left_empty) {
    write("a.yaml", "---\n# off\n---\na: 1\n---\nb: 2\n");
    write("b.yaml", "---\n5\n---\na: 1\n---\n# off\n---\n# off too\n---\nb: 3\n");
    BOOST_TEST(run("rdiff a.yaml b.yaml --format patch > p").status == 1);
    BOOST_TEST(run("rpatch apply a.yaml p > c.yaml && rdiff b.yaml c.yaml").status == 0);
    BOOST_TEST(run("rpatch apply b.yaml p --reverse > c.yaml && rdiff a.yaml c.yaml").status == 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

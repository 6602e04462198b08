#include <boost/test/unit_test.hpp>

#include "patch/apply.hpp"
#include "support/samples.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(typed)

std::string typed_changes(const std::string& type, std::string_view before, std::string_view after) {
    return changes(before, after, {},
                   "root: T\ntypes:\n  T: " + type +
                       "\n  State: {enum: {Idle: null, Run: null, Fleeing: [f32], Patrol: {stop: u32}}}\n");
}

BOOST_AUTO_TEST_CASE(spelling_is_no_value_but_type_and_sign_are) {
    BOOST_TEST(changes(R"({"a": 1, "b": 1e2, "c": NaN, "d": "\u00e9"})", "{d: é, c: .nan, b: 0x64, a: 1.0}") == "");
    BOOST_TEST(changes(R"([0.0, null, "0", {"a": null}])", "[-0.0, false, 0, {}]", {}, "root: '[any; 4]'") ==
               "modify [0] 0.0 -0.0\nreplace [1] null false\nreplace [2] \"0\" 0\ndelete [3].a null\n");
    BOOST_TEST(changes("guid: 0000e000", "guid: 0000e001") == "modify guid \"0000e000\" \"0000e001\"\n");
    BOOST_TEST(changes("a: !x 1", "a: !y 1") == "replace a 1 1\n");
    BOOST_TEST(changes("a: !x 1", R"({"a": 1})") == "");
}

BOOST_AUTO_TEST_CASE(floats_compare_at_their_width) {
    BOOST_TEST(typed_changes("(f32, f64)", "[0.1, 0.1]", "[0.10000000149011612, 0.10000000149011612]") ==
               "modify [1] 0.1 0.10000000149011612\n");
}

BOOST_AUTO_TEST_CASE(another_variant_is_a_swap_and_the_same_one_recurses) {
    BOOST_TEST(typed_changes("State", R"("Idle")", R"("Run")") == "replace . \"Idle\" \"Run\"\n");
    BOOST_TEST(typed_changes("State", R"({"Fleeing": 1})", R"({"Patrol": {"stop": 1}})") ==
               "replace . {\"Fleeing\":1} {\"Patrol\":{\"stop\":1}}\n");
    BOOST_TEST(typed_changes("State", R"({"Patrol": {"stop": 1}})", R"({"Patrol": {"stop": 2}})") ==
               "modify Patrol.stop 1 2\n");
    BOOST_TEST(typed_changes("State", "Patrol(stop: 1)", "Patrol(stop: 2)") == "modify stop 1 2\n");
    BOOST_TEST(typed_changes("Option<u8>", "null", "5") == "replace . null 5\n");
}

BOOST_AUTO_TEST_CASE(each_attribute_has_its_effect) {
    BOOST_TEST(typed_changes("Set<u8>", "[1, 2, 3]", "[3, 4, 1]") == "delete [1] 2\ninsert [3] 4\n");
    BOOST_TEST(typed_changes("{type: Vec<u8>, positional: true}", "[1, 2, 3]", "[2, 3]") ==
               "modify [0] 1 2\nmodify [1] 2 3\ndelete [2] 3\n");
    BOOST_TEST(typed_changes("{type: Vec<u8>, opaque: true}", "[1, 2]", "[1, 3]") == "modify . [1,2] [1,3]\n");
    BOOST_TEST(typed_changes("{struct: {a: {type: u8, default: 9}, b: {type: u8, default: 9}}}", "{}",
                             "{a: 9, b: 8}") == "insert b 8\n");
    BOOST_TEST(typed_changes("{struct: {a: {derived: true}, b: {ignore: true}}}", "{a: 1, b: 1}", "{a: 2, b: 2}") ==
               "modify a 1 2 (derived)\n");
    BOOST_TEST(typed_changes("{type: Vec<f64>, tolerance: 0.01}", "[1, 2, 3]", "[0, 1.001, 2.001, 3]") ==
               "insert [0] 0\n");
}

BOOST_AUTO_TEST_CASE(noise_folds_small_changes_inside_its_value_and_patches_keep_them) {
    const std::string schema = "rules: [{path: a, noise: 0.01}, {path: a.link, refers: entities, noise: 5}]";
    const Document before = document("{a: {at: [1.5, 2.5], text: x, link: 1}, b: 1.5}");
    const Document after = document("{a: {at: [1.51, 2.52], text: y, link: 2}, b: 1.501}");
    const Comparison comparison = compared(before, after, {}, schema);
    BOOST_TEST(changes_of(comparison) ==
               "modify a.at[0] 1.5 1.51 (derived)\n"
               "modify a.at[1] 2.5 2.52\n"
               "modify a.text \"x\" \"y\"\n"
               "modify a.link 1 2\n"
               "modify b 1.5 1.501\n");
    BOOST_TEST(patched(text_of(before), patch_of(comparison)) == text_of(after));
}

/// A random type, as a schema writes it, and a maker of its values.
struct Typed {
    std::string type;
    std::function<Sample(Dice&)> make;
};

Typed random_type(Dice& dice, int depth) {
    const auto number = [](Dice& d) { return Sample{Shape::number, std::to_string(d.below(3))}; };
    if (depth == 0) return {dice.pick<const char*>({"u8", "f32", "i128", "any"}), number};
    const Typed a = random_type(dice, depth - 1);
    const Typed b = random_type(dice, static_cast<int>(dice.below(static_cast<std::size_t>(depth))));
    const auto pair = [a, b](Shape shape) {
        return [=](Dice& d) {
            return Sample{shape,
                          "",
                          shape == Shape::map ? std::vector<std::string>{"a", "b"} : std::vector<std::string>(),
                          {a.make(d), b.make(d)}};
        };
    };
    const auto many = [](Shape shape, const std::function<Sample(Dice&)>& make) {
        return [=](Dice& d) {
            Sample sample{shape, ""};
            for (const char* key : {"a", "b", "c", "d"}) {
                if (d.one_in(3)) continue;
                if (shape == Shape::map) sample.keys.emplace_back(key);
                sample.values.push_back(make(d));
            }
            return sample;
        };
    };
    const auto number_or_null = [=](Dice& d) { return d.one_in(2) ? Sample() : number(d); };
    switch (dice.below(8)) {
        case 0: return {"{struct: {a: " + a.type + ", b: " + b.type + "}}", pair(Shape::map)};
        case 1: return {"{tuple_struct: [" + a.type + ", " + b.type + "]}", pair(Shape::list)};
        case 2: return {"{tuple: [" + a.type + ", " + b.type + "], opaque: true}", pair(Shape::list)};
        case 3:
            return {
                "{struct: {a: " + a.type + ", b: " + a.type + ", c: " + a.type + ", d: " + a.type + "}, partial: true}",
                many(Shape::map, a.make)};
        case 4:
            return {"{enum: {Idle: null, Go: [" + a.type + "]}}", [a](Dice& d) {
                        return d.one_in(3) ? Sample{Shape::string, "Idle"}
                                           : Sample{Shape::map, "", {"Go"}, {a.make(d)}};
                    }};
        case 5:
            return {
                dice.pick<const char*>({"Vec<any>", "{type: Vec<any>, positional: true}", "{type: Vec<any>, key: a}"}),
                many(Shape::list, a.make)};
        case 6: return {"'Map<String, Option<u8>>'", many(Shape::map, number_or_null)};
        default: return {"Vec<Option<u8>>", many(Shape::list, number_or_null)};
    }
}

BOOST_AUTO_TEST_CASE(under_random_schemas_patches_go_both_ways) {
    for (std::uint64_t seed = 0; seed < case_count(600); ++seed) {
        Dice dice(seed);
        const Typed root = random_type(dice, 3);
        const Sample a = root.make(dice);
        const Sample b = root.make(dice);
        const Syntax syntax = dice.pick({Syntax::json, Syntax::yaml});
        const Document before = render(a, syntax, seed);
        const Document after = render(b, syntax, seed);
        if (before.root().form() == Form::stream || after.root().form() == Form::stream) continue;
        BOOST_TEST_CONTEXT(root.type << '\n' << text_of(before) << '\n' << text_of(after)) {
            const PatchScript script = patch_of(compared(before, after, {}, "root: " + root.type));
            BOOST_TEST_REQUIRE(values_of(apply(script, before)) == b.canonical());
            BOOST_TEST_REQUIRE(values_of(apply(inverse(script), after)) == a.canonical());
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

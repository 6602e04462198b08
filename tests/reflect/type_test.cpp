#include "reflect/type.hpp"

#include <boost/test/unit_test.hpp>

#include "reflect/scalars.hpp"
#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(types)

std::string fault_in(std::string_view expression) {
    try {
        TypeRegistry().parse(expression);
    } catch (const TypeFault& fault) {
        return std::string(fault.where) + ": " + fault.message;
    }
    return {};
}

/// The kind of `text` under a type that is defined so.
std::string kind_under(const std::string& definition, const std::string& text, Syntax syntax = Syntax::json) {
    const auto reflector = reflector_of("{root: T, types: {T: " + definition + "}}");
    const Document document = document_of(text, syntax);
    const Value value = reflector->root(document.root());
    return value.type() ? std::string(name_of(value.kind())) : "misfit";
}

BOOST_AUTO_TEST_CASE(an_expression_is_taken_apart) {
    TypeRegistry registry;
    const Type& type = registry.parse(" Map<String, ([f32; 3], Option<Vec<i128>>)> ");
    const Type& pair = *type.parts.at(1);
    BOOST_CHECK(type.kind == TypeKind::map && pair.kind == TypeKind::tuple);
    BOOST_TEST(pair.parts.at(0)->length == 3U);
    BOOST_TEST(pair.parts.at(1)->parts.at(0)->parts.at(0)->bits == 128U);
    BOOST_TEST(registry.parse("()").parts.empty());
    BOOST_TEST(registry.parse("(u8,)").parts.size() == 1U);
}

BOOST_AUTO_TEST_CASE(a_declared_name_may_hold_brackets_and_commas) {
    TypeRegistry registry;
    const Type& grid = registry.declare("my::Grid<u8, 4>");
    BOOST_TEST(registry.parse("Map<u8, my::Grid<u8, 4>>").parts.at(1) == &grid);
}

BOOST_AUTO_TEST_CASE(each_fault_in_an_expression_is_named) {
    BOOST_TEST(fault_in("Vec<Unti>") == "Unti: unknown type 'Unti'");
    BOOST_TEST(fault_in("Map<u8>") == "Map<u8>: expected Map<K, V>");
    BOOST_TEST(fault_in("Vec<u8") == "Vec<u8: expected Vec<T>");
    BOOST_TEST(fault_in("[u8; x]") == "[u8; x]: expected an array type such as [f32; 3]");
    BOOST_TEST(fault_in("(u8,,u8)") == ": expected a type");
    BOOST_TEST(fault_in(std::string(99, '(') + std::string(99, ')')).ends_with("a type may be nested 64 deep"));
}

BOOST_AUTO_TEST_CASE(a_type_gives_a_value_its_kind) {
    BOOST_TEST(kind_under("{struct: {a: u8}}", R"({"a": 1})") == "struct");
    BOOST_TEST(kind_under("{enum: {a: [u8]}}", R"({"a": 1})") == "enum");
    BOOST_TEST(kind_under("'Map<String, u8>'", R"({"a": 1})") == "map");
    BOOST_TEST(kind_under("{tuple_struct: [u8, u8]}", "[1, 2]") == "tuple struct");
    BOOST_TEST(kind_under("'(u8, u8)'", "[1, 2]") == "tuple");
    BOOST_TEST(kind_under("[u8; 2]", "[1, 2]") == "array");
    BOOST_TEST(kind_under("Vec<u8>", "[1, 2]") == "list");
    BOOST_TEST(kind_under("Set<u8>", "[1, 2]") == "set");
    BOOST_TEST(kind_under("{type: Vec<u8>, opaque: true}", "[1, 2]") == "value");
    BOOST_TEST(kind_under("[u8; 3]", "[1, 2]") == "misfit");
    BOOST_TEST(kind_under("Option<u8>", "Some(1)", Syntax::ron) == "enum");
    BOOST_TEST(kind_under("{enum: {Px: [f32]}}", "!Px 4", Syntax::yaml) == "enum");
}

BOOST_AUTO_TEST_CASE(a_type_decides_which_scalars_are_equal) {
    const auto same = [](const std::string& type, const std::string& pair) {
        const auto reflector = reflector_of("{root: Vec<T>, types: {T: " + type + "}}");
        const Document document = document_of(pair, Syntax::yaml);
        const Value list = reflector->root(document.root());
        return same_scalar(list.child(0), list.child(1));
    };
    BOOST_TEST(same("f32", "[0.1, 0.10000000149011612]"));
    BOOST_TEST(!same("f64", "[0.1, 0.10000000149011612]"));
    BOOST_TEST(!same("f32", "[0.0, -0.0]"));
    BOOST_TEST(same("u8", "[007, 7]"));
    BOOST_TEST(!same("String", "[1.0, 1]"));
    BOOST_TEST(same("{type: f64, tolerance: 0.1}", "[1.0, 1.1]"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

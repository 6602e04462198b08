#include <boost/test/unit_test.hpp>

#include "support/reading.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(foreign_files)

BOOST_AUTO_TEST_CASE(a_packed_file_is_refused_by_the_name_of_its_format) {
    for (const auto& [start, name] : {std::pair("\x1F\x8B\x08", "a file compressed with gzip"),
                                      {"\x28\xB5\x2F\xFD", "a file compressed with zstd"},
                                      {"\xFD\x37zXZ", "a file compressed with xz"},
                                      {"BZh91AY&SY", "a file compressed with bzip2"},
                                      {"\x78\x9C", "a file compressed with zlib"},
                                      {"\x78\xDA\x85\x90\xC1", "a file compressed with zlib"},
                                      {"PK\x03\x04", "a zip archive"}}) {
        BOOST_TEST(read_or_refuse(start, Syntax::json) == std::string("a.json: expected text, found ") + name);
    }
    BOOST_TEST(error_of([] { document_of("\x1F\x8B"); }) ==
               "a: error: expected text, found a file compressed with gzip\n"
               "  hint: unpack it first, for example with 'gunzip'\n");
    BOOST_TEST(read_or_refuse("BZh9: 1") == R"({"BZh9":1})");
    BOOST_TEST(read_or_refuse("x\xDA\x85: 1") == "{\"x\xDA\x85\":1}");
}

BOOST_AUTO_TEST_CASE(an_lfs_pointer_is_refused_although_it_is_valid_yaml) {
    BOOST_TEST(read_or_refuse("version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12\n", Syntax::yaml) ==
               "a.yaml: expected the file's content, found a Git LFS pointer");
}

BOOST_AUTO_TEST_CASE(a_binary_unity_asset_is_refused_as_one) {
    for (const auto& [format, offset] : {std::pair('\x15', 20U), {'\x16', 48U}}) {
        std::string bytes(80, '\0');
        bytes[11] = format;
        BOOST_TEST(read_or_refuse(bytes.replace(offset, 6, "2021.3")) ==
                   "a: expected text, found a Unity asset in binary form");
    }
}

BOOST_AUTO_TEST_CASE(a_template_is_refused_at_its_tag) {
    const auto refusal = [](const char* place, const char* tag) {
        return std::string(place) + ": expected data, found the template tag '" + tag + "'";
    };
    const auto yaml = [](const char* text) { return read_or_refuse(text, Syntax::yaml); };
    BOOST_TEST(yaml("a:\n- b:\n  {{ thing }}\n") == refusal("a.yaml:3:3", "{{ thing }}"));
    BOOST_TEST(yaml("a:\n- b:\n  {{ thing }}\nc: 1\n") == refusal("a.yaml:3:3", "{{ thing }}"));
    BOOST_TEST(yaml("name: {{ .Values.name }}\n") == refusal("a.yaml:1:7", "{{ .Values.name }}"));
    BOOST_TEST(yaml("{{- if .on }}\n# a\na: 1\n{{- end }}\n") == refusal("a.yaml:1:1", "{{- if .on }}"));
    BOOST_TEST(yaml("a: 1\n{% if on %}\nb: 2\n") == refusal("a.yaml:2:1", "{% if on %}"));
    BOOST_TEST(yaml("a: \"{{ include \"x\" . }}\"\n") == refusal("a.yaml:1:5", "{{ include \"x\" . }}"));
    BOOST_TEST(read_or_refuse(R"({"hp": {{ hp }}})", Syntax::json) == refusal("a.json:1:8", "{{ hp }}"));
}

BOOST_AUTO_TEST_CASE(braces_in_strings_and_damaged_files_are_no_templates) {
    BOOST_TEST(
        read_or_refuse("a: '{{ x }}'\nb: ${{ y }}\n{{c: 1}: 2}: 3", Syntax::yaml).starts_with(R"({"a":"{{ x }}")"));
    BOOST_TEST(!contains(read_or_refuse("a: \"{{ x }}\"\nb: ${{ y }}\nc: ]", Syntax::yaml), "template"));
    BOOST_TEST(read_or_refuse(R"({{"a": 1}})", Syntax::json) ==
               "a.json:1:2: expected a key in double quotes, found '{'");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

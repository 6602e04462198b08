// Each folder of cases/ has a base, ours and theirs that were once merged wrongly, the right result as `merged`, and
// the `messages` that go with it, if there are any.
#include <set>

#include <boost/test/unit_test.hpp>

#include "merge/merge.hpp"
#include "schema/integrity.hpp"
#include "support/folders.hpp"
#include "support/markers.hpp"
#include "support/sandbox.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(merge_cases)

namespace fs = std::filesystem;

Document file_of(const fs::path& folder, const std::string& side) {
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        const fs::path& file = entry.path();
        if (file.filename().string().starts_with(side + '.'))
            return document(read_file(file), file.filename().string());
    }
    throw std::runtime_error("no " + side + " in " + folder.string());
}

void for_each_case(
    const std::function<void(const fs::path&, const MergeInputs&, const std::shared_ptr<const Reflector>&)>& check) {
    const std::set<fs::path> folders(fs::directory_iterator(project_folder() / "tests/merge/cases"), {});
    BOOST_TEST_REQUIRE(!folders.empty());
    for (const fs::path& folder : folders) {
        const std::array files{file_of(folder, "base"), file_of(folder, "ours"), file_of(folder, "theirs")};
        BOOST_TEST_CONTEXT(folder.filename()) {
            check(folder, {files[0], files[1], files[2]}, reflector_for(files));
        }
    }
}

BOOST_AUTO_TEST_CASE(each_gives_its_right_result) {
    for_each_case([](const fs::path& folder, const MergeInputs& files, const auto& reflector) {
        const MergeResult result = merge(files, reflector);
        std::string messages;
        for (const Diagnostic& message : result.messages) messages += message.message + '\n';
        BOOST_TEST(result.bytes == read_file(folder / "merged"));
        BOOST_TEST(messages == (fs::exists(folder / "messages") ? read_file(folder / "messages") : ""));
    });
}

BOOST_AUTO_TEST_CASE(any_side_of_the_markers_is_sound_and_is_what_preferring_it_gives) {
    for_each_case([](const fs::path& /*folder*/, const MergeInputs& files, const auto& reflector) {
        const MergeResult marked = merge(files, reflector, {.conflict_style = ConflictStyle::diff3});
        for (const Side side : {Side::ours, Side::theirs}) {
            const Document kept = files.ours.with_text(keeping(marked.bytes, side));
            for (const Defect& defect : check_integrity(kept, *reflector)) BOOST_ERROR(defect.diagnostic.message);
            const MergeResult preferred = merge(files, reflector, {.prefer = side});
            BOOST_TEST(preferred.is_clean());
            BOOST_TEST(values_of(files.ours.with_text(preferred.bytes)) == values_of(kept));
        }
    });
}

BOOST_AUTO_TEST_CASE(the_sides_may_be_swapped) {
    for_each_case([](const fs::path& /*folder*/, const MergeInputs& files, const auto& reflector) {
        BOOST_TEST(merge({files.base, files.theirs, files.ours}, reflector).is_clean() ==
                   merge(files, reflector).is_clean());
    });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test

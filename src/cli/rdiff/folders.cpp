#include <map>

#include "cli/common/inputs.hpp"
#include "cli/rdiff/file_set.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

void list_files(const fs::path& top, const fs::path& inner, const std::function<void(FileVersion)>& found) {
    for (const fs::directory_entry& entry : fs::directory_iterator(top / inner)) {
        const fs::path name = inner / entry.path().filename();
        if (name.filename() == ".git") continue;
        std::error_code broken_link;
        if (entry.is_regular_file(broken_link)) {
            const std::string path = (top / name).string();
            found({name.generic_string(), path, [path] { return open_input(path); }});
        } else if (!entry.is_symlink() && entry.is_directory()) {
            list_files(top, name, found);
        }
    }
}

}  // namespace

FileSet files_of_folders(const std::string& old_folder, const std::string& new_folder) {
    std::map<std::string, FilePair> by_name;
    list_files(old_folder, {}, [&](const FileVersion& file) { by_name[file.name].before = file; });
    list_files(new_folder, {}, [&](const FileVersion& file) { by_name[file.name].after = file; });
    FileSet files{old_folder, new_folder};
    for (auto& [name, pair] : by_name) files.pairs.push_back(std::move(pair));
    return files;
}

}  // namespace reflectdiff::cli

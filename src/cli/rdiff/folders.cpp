#include <map>

#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "cli/rdiff/file_set.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

void list_files(const fs::path& top, const fs::path& inner, const std::function<void(FileVersion)>& found) {
    for (const platform::FolderEntry& entry : platform::list_folder(top / inner)) {
        const fs::path name = inner / entry.path.filename();
        if (name.filename() == ".git") continue;
        if (entry.kind == platform::FileKind::regular) {
            const std::string path = path_text(top / name);
            found({path_text(name), path, [path] { return open_input(path); }});
        } else if (entry.is_subfolder()) {
            list_files(top, name, found);
        }
    }
}

}  // namespace

FileSet files_of_folders(const std::string& old_folder, const std::string& new_folder) {
    std::map<std::string, FilePair> by_name;
    list_files(path_from(old_folder), {}, [&](const FileVersion& file) { by_name[file.name].before = file; });
    list_files(path_from(new_folder), {}, [&](const FileVersion& file) { by_name[file.name].after = file; });
    FileSet files{old_folder, new_folder};
    for (auto& [name, pair] : by_name) files.pairs.push_back(std::move(pair));
    return files;
}

}  // namespace reflectdiff::cli

#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reflectdiff::cli {

/// One of git's attributes files. Our lines stand in a marked block, so that they can be found again and the rest of
/// the file is safe.
class AttributesFile {
public:
    explicit AttributesFile(std::filesystem::path path);

    [[nodiscard]] bool has_block() const { return !lines_.empty(); }
    void add(const std::string& line);
    bool remove(const std::string& line) { return std::erase(lines_, line) > 0; }
    void clear() { lines_.clear(); }

    /// Throws if the file has changes that could not be saved.
    void check_writable() const;
    /// Writes those that have changed, all or none, and deletes those that are left empty.
    static void save(const std::vector<const AttributesFile*>& files);

private:
    [[nodiscard]] std::string text() const;

    std::filesystem::path path_;
    std::string original_;
    std::string head_;
    std::vector<std::string> lines_;
    std::string tail_;
};

}  // namespace reflectdiff::cli

#pragma once

#include <unordered_set>

#include "base/paths.hpp"
#include "ecs/access/rust/build_options.hpp"
#include "ecs/access/rust/cargo/project.hpp"
#include "ecs/access/rust/items.hpp"

namespace reflectdiff::access::rust {

/// Whether a crate is the standard library's or Bevy's, and so is known without its source.
[[nodiscard]] bool is_known_crate(std::string_view name);

/// The crates of one run, and their files. A dependency is read when a path first leads into it.
class Crates {
public:
    explicit Crates(std::vector<Diagnostic>& warnings) : warnings_(warnings) {}

    /// Reads the crates that `path` selects. Throws if there is no Rust source there, or none of it can be read.
    void select(const std::filesystem::path& path, const Project& project, const Features& features);
    /// The same for one file in memory, whose modules must be inline.
    void select(const Source& source, const Features& features);

    /// The crates to check.
    [[nodiscard]] const std::vector<const Crate*>& selected() const { return selected_; }
    [[nodiscard]] const std::deque<Crate>& all() const { return crates_; }
    [[nodiscard]] const std::deque<RustFile>& files() const { return files_; }

    /// What a name means as a crate in `user`: its package's name, and its source if that is read.
    struct Extern {
        std::string name;
        const Crate* crate = nullptr;
    };
    [[nodiscard]] std::optional<Extern> extern_crate(const Crate& user, std::string_view name);

    /// Whether the file is the game's own, whose systems are checked, and not a dependency's.
    [[nodiscard]] bool is_checked(const RustFile* file) const { return checked_.contains(file); }
    /// Whether some of the game's own source could not be read.
    [[nodiscard]] bool has_gaps() const { return !gaps_.empty(); }
    /// Whether any function's body calls a function of this name.
    [[nodiscard]] bool is_called(std::string_view name) const { return called_.contains(name); }
    /// The modules that offer this name to others.
    [[nodiscard]] const std::vector<const Module*>& exporters_of(std::string_view name) const;
    [[nodiscard]] std::size_t token_count() const { return token_count_; }

    // For the reader of items.
    [[nodiscard]] bool has_file(const std::filesystem::path& path) const { return !is_in_memory_ && is_file(path); }
    /// Null, with a warning, if the file cannot be read.
    [[nodiscard]] const RustFile* open(const std::filesystem::path& path, const Crate& crate);
    void note_export(std::string_view name, const Module& module) { exporters_[name].push_back(&module); }
    void note_call(std::string_view name) { called_.insert(name); }
    void note_unread(Diagnostic warning, const Crate& crate);

private:
    Crate& add_crate(const std::string& name, const Package* package);
    const Crate* load(const Package& package, const Target& target);
    void select_loose_files(const std::filesystem::path& path, const Features& features, const Package* package);

    std::vector<Diagnostic>& warnings_;
    std::deque<Crate> crates_;
    std::deque<RustFile> files_;
    std::vector<const Crate*> selected_;
    std::map<const Target*, const Crate*> by_target_;
    std::map<std::filesystem::path, const RustFile*> by_path_;
    std::set<std::string> crate_names_;
    std::unordered_set<const RustFile*> checked_;
    std::unordered_set<std::string_view> called_;
    std::unordered_map<std::string_view, std::vector<const Module*>> exporters_;
    std::vector<Diagnostic> gaps_;
    std::filesystem::path focus_;  ///< If the path is only part of a crate, the files outside it are not checked.
    std::size_t token_count_ = 0;
    bool is_in_memory_ = false;
};

}  // namespace reflectdiff::access::rust

#include "ecs/access/rust/crates.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "ecs/access/manifest/engine_facts.hpp"
#include "ecs/access/rust/item_reader.hpp"

namespace reflectdiff::access::rust {
namespace {

bool is_rust_file(const std::filesystem::path& path) {
    return path.extension() == ".rs";
}

bool is_usual_root(const std::filesystem::path& path) {
    return path.filename() == "main.rs" || path.filename() == "lib.rs" || path.filename() == "mod.rs";
}

}  // namespace

bool is_known_crate(std::string_view name) {
    return name == "std" || name == "core" || name == "alloc" || is_engine_crate(name);
}

Crate& Crates::add_crate(const std::string& name, const Package* package) {
    std::string unique = crate_name_of(name);
    if (crate_names_.contains(unique) && package)
        unique = crate_name_of(package->name == name ? name + "_bin" : package->name + '_' + name);
    const std::string stem = unique;
    for (int number = 2; !crate_names_.insert(unique).second; ++number) unique = fmt::format("{}_{}", stem, number);
    return crates_.emplace_back(Crate{.name = unique, .package = package});
}

void Crates::note_unread(Diagnostic warning, const Crate& crate) {
    if (crate.package && !crate.package->is_local) return;
    warning.severity = Severity::warning;
    gaps_.push_back(warning);
    warnings_.push_back(std::move(warning));
}

const RustFile* Crates::open(const std::filesystem::path& path, const Crate& crate) {
    const std::filesystem::path real = real_path_of(path);
    const auto [known, is_new] = by_path_.try_emplace(real, nullptr);
    if (!is_new) return known->second;
    std::string name = path_text(normal_path(path));
    if (name.starts_with("..")) {  // From inside src, the package above leads to `../src/main.rs`.
        const std::string direct = path_text(real.lexically_proximate(real_path_of(".")));
        if (direct.size() < name.size()) name = direct;
    }
    try {
        std::error_code failure;
        if (platform::status_of(real, failure).size > RustFile::byte_limit && !failure) throw source_too_large(name);
        known->second = &files_.emplace_back(Source::open(path_from(name == "-" ? "./-" : name)));
    } catch (const Error& error) {
        Diagnostic warning = error.diagnostics().front();
        warning.hint = "nothing in this file is checked";
        note_unread(std::move(warning), crate);
        return nullptr;
    }
    token_count_ += known->second->tokens.size();
    const bool is_local = !crate.package || crate.package->is_local;
    if (is_local && (focus_.empty() || is_within(real, focus_))) checked_.insert(known->second);
    return known->second;
}

const Crate* Crates::load(const Package& package, const Target& target) {
    const auto [known, is_new] = by_target_.try_emplace(&target, nullptr);
    if (!is_new) return known->second;
    Crate& crate = add_crate(target.name, &package);
    crate.is_engine = target.kind == Target::Kind::library && is_engine_crate(crate.name);
    crate.features = package.enabled_features;
    crate.features.insert(target.required_features.begin(), target.required_features.end());
    const RustFile* root = open(target.root, crate);
    if (!root) return nullptr;
    read_items(*root, crate, *this);
    return known->second = &crate;
}

std::optional<Crates::Extern> Crates::extern_crate(const Crate& user, std::string_view name) {
    // A game gets Bevy's facts from our tables, which is far quicker than its source. Only Bevy's own crates read that.
    const auto source_of = [&](const std::string& package_name, const Package* package) {
        Extern found{crate_name_of(package_name)};
        if (package && package->library() && (user.is_engine || !is_engine_crate(found.name)))
            found.crate = load(*package, *package->library());
        return found;
    };
    if (const Package* own = user.package) {
        if (own->library() && crate_name_of(own->library()->name) == name) return source_of(own->name, own);
        const Dependency* named = nullptr;
        for (const Dependency& dependency : own->dependencies) {
            const bool has_own_name =
                dependency.key == dependency.package_name && dependency.package && dependency.package->library();
            const std::string& key = has_own_name ? dependency.package->library()->name : dependency.key;
            if (key.size() == name.size() && crate_name_of(key) == name && (!named || dependency.package))
                named = &dependency;
        }
        if (named) return source_of(named->package_name, named->package);
    }
    if (is_known_crate(name)) return Extern{std::string(name)};
    return std::nullopt;
}

const std::vector<const Module*>& Crates::exporters_of(std::string_view name) const {
    static const std::vector<const Module*> none;
    const auto found = exporters_.find(name);
    return found == exporters_.end() ? none : found->second;
}

/// With no Cargo.toml to name the roots, each file that is not another's module is a crate.
void Crates::select_loose_files(const std::filesystem::path& path, const Features& features, const Package* package) {
    std::vector<std::filesystem::path> files = is_file(path) ? std::vector{path} : files_under(path, is_rust_file);
    std::ranges::stable_sort(files, {}, [](const std::filesystem::path& file) {
        return std::pair(std::distance(file.begin(), file.end()), !is_usual_root(file));
    });
    for (const std::filesystem::path& file : files) {
        if (by_path_.contains(real_path_of(file))) continue;
        Crate& crate = add_crate(path_text(file.stem()), package);
        if (package) crate.features = package->enabled_features;
        crate.features.insert(features.named.begin(), features.named.end());
        const RustFile* root = open(file, crate);
        if (!root) continue;
        read_items(*root, crate, *this);
        selected_.push_back(&crate);
    }
}

void Crates::select(const std::filesystem::path& path, const Project& project, const Features& features) {
    std::vector<Project::Selection> targets = project.selected();
    if (const Package* package = project.enclosing()) {
        focus_ = real_path_of(path);
        for (const Target& target : package->targets) targets.push_back({package, &target});
    }
    // Libraries come first, so that they get their own names.
    std::ranges::stable_sort(targets, {}, [](const Project::Selection& selection) { return selection.target->kind; });
    for (const auto& [package, target] : targets) {
        if (const Crate* crate = load(*package, *target)) selected_.push_back(crate);
    }
    if (project.selected().empty() && checked_.empty() && path.filename() != "Cargo.toml") {
        selected_.clear();
        select_loose_files(path, features, project.enclosing());
    }
    if (!checked_.empty()) return;
    if (gaps_.empty()) {
        throw Error(Diagnostic{.message = "there is no Rust source to check here",
                               .place = {.file = path_text(path)},
                               .hint = "name a folder with a Cargo.toml or with .rs files, or a manifest"});
    }
    for (Diagnostic& gap : gaps_) {
        gap.severity = Severity::error;
        gap.hint.clear();
    }
    throw Error(gaps_);
}

void Crates::select(const Source& source, const Features& features) {
    is_in_memory_ = true;
    Crate& crate = add_crate(path_text(path_from(source.name()).stem()), nullptr);
    crate.features.insert(features.named.begin(), features.named.end());
    const RustFile& root = files_.emplace_back(source);
    token_count_ = root.tokens.size();
    checked_.insert(&root);
    read_items(root, crate, *this);
    selected_.push_back(&crate);
}

}  // namespace reflectdiff::access::rust

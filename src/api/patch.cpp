#include "reflectdiff/patch.hpp"

#include <fmt/format.h>

#include "api/internals.hpp"
#include "api/sources.hpp"
#include "base/files.hpp"
#include "patch/apply.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "patch/standard.hpp"
#include "report/reports.hpp"

namespace reflectdiff {

Patch::Patch(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Patch Patch::load(const std::filesystem::path& path) {
    return PatchFile::load(path).patch();
}

Patch Patch::parse(std::string bytes, std::string name) {
    return PatchFile::parse(std::move(bytes), std::move(name)).patch();
}

bool Patch::empty() const {
    return state_->script.stages.empty() && !state_->script.exact;
}

bool Patch::has_exact_edits() const {
    return state_->script.exact.has_value();
}

std::string Patch::text() const {
    return write_patch(state_->script);
}

std::string Patch::binary() const {
    return write_binary_patch(state_->script);
}

void Patch::save(const std::filesystem::path& path) const {
    write_atomically(path, text());
}

std::string Patch::report(const WriteOptions& options) const {
    return patch_report(state_->script, Palette{options.color}, options.all);
}

Patch Patch::inverse() const {
    return Internals::wrap(reflectdiff::inverse(state_->script));
}

Patch Patch::then(const Patch& next) const {
    return compose(*this, next);
}

Patch Patch::one_way() const {
    return Internals::wrap(reflectdiff::one_way(state_->script));
}

void Patch::require_exact_base(const Snapshot& snapshot) const {
    reflectdiff::require_exact_base(state_->script, Internals::of(snapshot).source());
}

bool Patch::follows(const Patch& previous) const {
    const std::optional<Hash>& promised = previous.state_->script.new_hash;
    return promised && promised == state_->script.old_hash;
}

Patch compose(Patch first, Patch second) {
    PatchScript first_script = Internals::take(std::move(first));
    return Internals::wrap(compose(std::move(first_script), Internals::take(std::move(second))));
}

Snapshot apply(const Patch& patch, const Snapshot& snapshot) {
    return Internals::wrap(apply(Internals::of(patch), Internals::of(snapshot)));
}

PatchFile parse_patch_file(const Source& source, std::optional<Format> format) {
    if (format && !is_patch_format(*format))
        throw Error(fmt::format("expected a patch format, found '{}'", name_of(*format)));
    Document document = open_patch(source);
    const Format recognized = document.root().is_list() ? Format::json_patch : Format::patch;
    return Internals::wrap(std::move(document), format.value_or(recognized));
}

PatchFile::PatchFile(State state) : state_(std::make_shared<const State>(std::move(state))) {}

PatchFile PatchFile::load(const std::filesystem::path& path, std::optional<Format> format) {
    return parse_patch_file(Source::open(path), format);
}

PatchFile PatchFile::parse(std::string bytes, std::string name, std::optional<Format> format) {
    return parse_patch_file(Source(std::move(name), std::move(bytes)), format);
}

const std::string& PatchFile::name() const {
    return state_->document.source().name();
}

bool PatchFile::is_native() const {
    return state_->format == Format::patch || state_->format == Format::binary;
}

Patch PatchFile::patch() const {
    return Internals::wrap(read_patch(state_->document, state_->document.root()));
}

Snapshot apply(const PatchFile& patch, const Snapshot& snapshot) {
    if (patch.is_native()) return apply(patch.patch(), snapshot);
    const auto& [document, format] = Internals::of(patch);
    const Document& target = Internals::of(snapshot);
    return Internals::wrap(format == Format::json_patch ? apply_json_patch(document, target)
                                                        : apply_merge_patch(document, target));
}

}  // namespace reflectdiff

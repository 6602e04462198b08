#include "reflectdiff/snapshot.hpp"

#include "api/internals.hpp"
#include "api/sources.hpp"
#include "base/files.hpp"
#include "syntax/leniency.hpp"

namespace reflectdiff {

Snapshot parse_snapshot(Source source, std::optional<Syntax> syntax) {
    return Internals::wrap(Document::parse(std::move(source), syntax));
}

std::vector<Snapshot> parse_snapshots(std::span<const Source> sources, std::optional<Syntax> syntax) {
    std::vector<Snapshot> snapshots;
    for (Document& document : Document::parse_versions(sources, syntax)) snapshots.push_back(Internals::wrap(std::move(document)));
    return snapshots;
}

Snapshot parse_snapshot_in_full(Source source, std::optional<Syntax> syntax) {
    return Internals::wrap(Document::parse(std::move(source), syntax, Folding::never));
}

Snapshot::Snapshot(State state) : state_(std::make_shared<const State>(std::move(state))) {}

Snapshot Snapshot::load(const std::filesystem::path& path, std::optional<Syntax> syntax) {
    return parse_snapshot(Source::open(path), syntax);
}

Snapshot Snapshot::parse(std::string bytes, std::string name, std::optional<Syntax> syntax) {
    return parse_snapshot(Source(std::move(name), std::move(bytes)), syntax);
}

const std::string& Snapshot::name() const {
    return state_->document.source().name();
}

Syntax Snapshot::syntax() const {
    return state_->document.syntax();
}

bool Snapshot::holds_container() const {
    return state_->document.root().is_container();
}

std::optional<Diagnostic> Snapshot::leniency_note() const {
    return reflectdiff::leniency_note({&state_->document, 1});
}

std::string Snapshot::bytes() const {
    return state_->document.source().bytes();
}

std::string_view Snapshot::text() const {
    return state_->document.source().text();
}

bool Snapshot::is_utf8() const {
    return state_->document.source().encoding() == Encoding::utf8;
}

void Snapshot::save(const std::filesystem::path& path) const {
    write_atomically(path, is_utf8() ? text() : std::string_view(bytes()));
}

}  // namespace reflectdiff

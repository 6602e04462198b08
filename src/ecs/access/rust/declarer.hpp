#pragma once

#include "ecs/access/rust/directives.hpp"
#include "ecs/access/rust/recorder.hpp"
#include "ecs/access/rust/signatures.hpp"
#include "ecs/access/rust/spelling.hpp"

namespace reflectdiff::access::rust {

/// Turns what was recorded into the terms of a manifest: names for everything, signatures, and links by name.
class Declarer {
public:
    Declarer(const Crates& crates, SignatureReader& signatures, DeclaredGame& game)
        : crates_(crates), signatures_(signatures), game_(game) {}

    /// `unregistered` are functions that nothing was seen to add. Those that can only be systems are checked too.
    void declare(const Recorder& recorder,
                 const std::function<std::vector<ValuePtr>(const std::set<const Item*>&)>& unregistered);

private:
    class ScheduleDeclarer;

    void declare_app(const AppRecord& app, const Recorder& recorder);
    [[nodiscard]] DeclaredSystem system_of(const NodeRecord& node, std::string name);
    [[nodiscard]] bool is_checked(const NodeRecord& system) const;

    const Crates& crates_;
    SignatureReader& signatures_;
    DeclaredGame& game_;
    Directives directives_;
    std::set<const Item*> registered_;
    std::unordered_set<std::string> counted_;
    std::unordered_set<std::string> ordered_sets_;  ///< Those that some App orders with `configure_sets`.
};

}  // namespace reflectdiff::access::rust

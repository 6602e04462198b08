#pragma once

#include <map>
#include <string>
#include <tuple>

#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "reflectdiff/storage.hpp"

namespace reflectdiff::test {

/// Strings own memory, so the sanitizers see every value that is lost or used after its time.
using CopyStorage = storage::CowStorage<std::string, storage::Layout::copy>;
using HashStorage = storage::CowStorage<std::string, storage::Layout::hash>;
using TreeStorage = storage::CowStorage<std::string, storage::Layout::tree>;
using PagedStorage = storage::CowStorage<std::string, storage::Layout::paged>;

// These give the test cases short names.
struct Copy : std::type_identity<CopyStorage> {};
struct Hashed : std::type_identity<HashStorage> {};
struct Tree : std::type_identity<TreeStorage> {};
struct Paged : std::type_identity<PagedStorage> {};
using Layouts = std::tuple<Copy, Hashed, Tree, Paged>;
using SharingLayouts = std::tuple<Tree, Paged>;

/// `1v1=a 2v1=b`, in the order of iteration.
template <storage::ReadableStorage S>
std::string listing(const S& components) {
    std::string text;
    components.for_each([&text](Entity entity, const std::string& value) {
        text += fmt::format("{}{}v{}={}", text.empty() ? "" : " ", entity.index, entity.generation, value);
    });
    return text;
}

/// `+1v1`, `~1v1:old` or `-1v1:old`, and a space.
inline std::string event_text(storage::Change change, Entity entity, const std::string* original) {
    return fmt::format("{}{}v{}{} ", "+~-"[static_cast<int>(change)], entity.index, entity.generation,
                       original ? ":" + *original : "");
}

inline std::string unread_events(storage::EventReader<std::string>& reader) {
    std::string text;
    reader.read([&text](const auto& event) { text += event_text(event.change(), event.entity(), event.original()); });
    return text;
}

}  // namespace reflectdiff::test

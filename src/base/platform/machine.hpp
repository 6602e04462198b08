#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

/// The processor and the memory, and how much of them this process may use. Nothing here fails.
namespace reflectdiff::platform {

/// The cores that this process may run on.
[[nodiscard]] unsigned usable_cores();

/// Such as `AMD EPYC 7B13`; nothing if the system does not say.
[[nodiscard]] std::optional<std::string> processor_name();

/// The least of the system's available memory, the control group's limit and the address space limit, in bytes.
[[nodiscard]] std::uint64_t usable_memory();

/// What `ulimit -v` allows, in bytes; nothing if there is no limit.
[[nodiscard]] std::optional<std::uint64_t> address_space_limit();

inline constexpr std::size_t huge_page_bytes = std::size_t{2} << 20;

/// Asks for huge pages behind a block of memory that is larger than one, where the system leaves that choice to
/// programs. It allocates nothing, so `operator new` may call it.
void ask_for_huge_pages(void* block, std::size_t size) noexcept;

}  // namespace reflectdiff::platform

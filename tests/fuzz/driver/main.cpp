// libFuzzer's entry points. `--target=NAME` picks the target, and `--faults=FOLDER` is where its faults go.
// A crash ends the run. A broken property does not: the input is made small and kept, so one run finds many.
#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "fuzz/targets.hpp"

namespace reflectdiff::fuzz {
namespace {

const Target* chosen_target = nullptr;
std::filesystem::path fault_folder;

/// `input` without any run of bytes that the fault does not need.
std::string minimised(std::string input, const std::string& property) {
    for (std::size_t run = input.size() / 2; run > 0; run = run > 8 ? run / 2 : run - 1) {
        for (std::size_t at = 0; at < input.size();) {
            std::string shorter = std::string(input).erase(at, run);
            const std::optional<Fault> fault = find_fault(*chosen_target, shorter);
            if (fault && fault->property == property) {
                input = std::move(shorter);
            } else {
                at += run > 8 ? run : 1;
            }
        }
    }
    return input;
}

void keep(std::string_view input, const Fault& fault) {
    constexpr int most_of_a_kind = 6;
    static std::map<std::string, int> seen;
    if (++seen[fault.property] > most_of_a_kind) return;
    const std::string small = fault_folder.empty() ? std::string(input) : minimised(std::string(input), fault.property);
    const std::filesystem::path file = fault_folder / ("fault-" + to_hex(hash_bytes(small)));
    if (!fault_folder.empty()) std::ofstream(file, std::ios::binary) << small;
    fmt::print(stderr, "FAULT {}: {}\n  input: {}\n  evidence: {}\n", file.string(), fault.property,
               printable(abbreviate(small, 600)),
               printable(abbreviate(find_fault(*chosen_target, small).value_or(fault).evidence, 600)));
}

/// Changes that random bytes seldom make: one file becomes a copy of another, or a line or an item goes or moves.
std::string rearranged(std::string_view input, unsigned seed) {
    std::minstd_rand dice(seed);
    const std::string_view mark = std::array<std::string_view, 5>{separator, "\n", "\n", "\n", ","}.at(dice() % 5);
    std::vector<std::string> pieces;
    for (std::size_t at = 0; at <= input.size(); at += pieces.back().size() + mark.size())
        pieces.emplace_back(input.substr(at, input.find(mark, at) - at));
    const auto any = [&] { return pieces.begin() + static_cast<std::ptrdiff_t>(dice() % pieces.size()); };
    const std::string piece = *any();
    if (mark == separator) {
        *any() = piece;
    } else if (dice() % 3 == 0) {
        pieces.erase(any());
    } else if (dice() % 2 == 0) {
        pieces.insert(any(), piece);
    } else {
        std::iter_swap(any(), any());
    }
    return join(pieces, mark);
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer calls these by name.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
    for (const std::string_view argument : std::span(*arguments, static_cast<std::size_t>(*count))) {
        const std::string_view value = argument.substr(argument.find('=') + 1);
        if (argument.starts_with("--faults=")) fault_folder = value;
        for (const Target& target : targets) {
            if (argument.starts_with("--target=") && value == target.name) chosen_target = &target;
        }
    }
    if (chosen_target) return 0;
    fmt::print(stderr, "expected --target=NAME, with the name of a folder in tests/fuzz/inputs\n");
    std::exit(2);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::optional<Fault> fault = find_fault(*chosen_target, {data, size});
    if (fault) keep({data, size}, *fault);
    return fault ? -1 : 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t most, unsigned seed) {
    if (seed % 4 != 0) return LLVMFuzzerMutate(data, size, most);
    const std::string changed = rearranged({reinterpret_cast<const char*>(data), size}, seed).substr(0, most);
    std::ranges::copy(changed, data);
    return changed.size();
}
// NOLINTEND(readability-identifier-naming)

}  // namespace reflectdiff::fuzz

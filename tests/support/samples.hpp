#pragma once

#include <random>
#include <string>
#include <vector>

#include "syntax/document.hpp"

/// Seeded random values, edits and layouts for the property tests.
namespace reflectdiff::test {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : engine_(seed) {}

    [[nodiscard]] std::size_t below(std::size_t count) { return engine_() % count; }
    [[nodiscard]] bool one_in(std::size_t count) { return below(count) == 0; }
    template <typename T>
    [[nodiscard]] T pick(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }
    template <typename T>
    void shuffle(std::vector<T>& items) {
        for (std::size_t i = items.size(); i > 1; --i) std::swap(items[i - 1], items[below(i)]);
    }

private:
    std::mt19937_64 engine_;
};

/// How many cases a property test runs: `usual`, times $REFLECTDIFF_TEST_SCALE.
[[nodiscard]] std::uint64_t case_count(std::uint64_t usual);

/// A value with nothing of the library in it, to check the library against.
struct Sample {
    Shape shape = Shape::null;
    std::string text = "null";  ///< A number is in canonical form.
    std::vector<std::string> keys{};
    std::vector<Sample> values{};

    /// What canonical_json must give for it.
    [[nodiscard]] std::string canonical() const;
};

[[nodiscard]] Sample random_sample(Dice& dice, int depth = 3);
/// `sample` after a few inserts, deletes, moves and changes at any depth.
[[nodiscard]] Sample mutated(Sample sample, Dice& dice);

/// In YAML, `1.0` for `1` and an alias for a copy may mean something to the file's own program.
enum class Respelling { any, meaningless };

/// Writes samples in one syntax, with a layout that the seed chooses: indentation, brackets, quotes, comments, line
/// ends and, in YAML, aliases and several documents.
[[nodiscard]] Document render(const Sample& sample, Syntax syntax, std::uint64_t layout_seed,
                              Respelling respelling = Respelling::any);

}  // namespace reflectdiff::test

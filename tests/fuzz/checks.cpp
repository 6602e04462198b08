#include "fuzz/checks.hpp"

#include <algorithm>
#include <typeinfo>

namespace reflectdiff::fuzz {
namespace {

bool fits_budget(const Node& node, std::size_t& budget) {
    if (budget == 0) return false;
    --budget;
    return node.is_folded() ||
           std::ranges::all_of(node.children(), [&](const Node& child) { return fits_budget(child, budget); });
}

}  // namespace

bool is_small(const Node& node) {
    std::size_t budget = 10'000;
    return fits_budget(node, budget);
}

std::optional<Document> parsed(const std::string& text, std::optional<Syntax> syntax) {
    // Half of all texts take the paths for large files.
    const Folding folding = text.size() % 2 == 0 ? Folding::always : Folding::never;
    auto document = unless_refused([&] { return Document::parse(Source("input", text), syntax, folding); });
    return document && is_small(document->root()) ? document : std::nullopt;
}

std::optional<Fault> find_fault(const Target& target, std::string_view input) {
    try {
        target.run(input);
        return std::nullopt;
    } catch (const Fault& fault) {
        return fault;
    } catch (const std::exception& error) {
        return Fault{std::string("nothing unforeseen is thrown: ") + typeid(error).name(), error.what()};
    } catch (const SyntaxFault& fault) {
        return Fault{"a reader's fault is given its place", fault.message};
    }
}

}  // namespace reflectdiff::fuzz

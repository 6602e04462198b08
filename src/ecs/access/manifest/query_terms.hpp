#pragma once

#include "ecs/access/manifest/vocabulary.hpp"

namespace reflectdiff::access {

/// The claim of `Query<D>` or `Query<D, F>`, followed by those of the queries nested in it.
[[nodiscard]] std::vector<Claim> read_query(const RustType& query, Vocabulary& vocabulary);

[[nodiscard]] bool is_query_term(std::string_view name);

}  // namespace reflectdiff::access

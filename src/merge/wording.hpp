#pragma once

#include <string>

#include "merge/triple.hpp"

/// The messages of conflicts. Each shows the part in which the values differ, since the start of two long values is
/// often the same.
namespace reflectdiff {

[[nodiscard]] std::string say_both_changed(const Triple& values);
/// `verb` is what both sides did, such as `inserted this`.
[[nodiscard]] std::string say_both_wrote(std::string_view verb, const Value& ours, const Value& theirs);
/// `removal` is what the other side did: `deleted` or `moved`.
[[nodiscard]] std::string say_changed_and_deleted(Side changer, const Value& base, const Value& changed,
                                                  std::string_view removal);
/// `doubted` may have put something else in place of what the other side changed, or deleted if `other` is null.
[[nodiscard]] std::string say_not_surely_the_same(Side doubted, const Value& base, const Value& heir,
                                                  const Value* other);

}  // namespace reflectdiff

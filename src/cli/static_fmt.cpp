// Debian has no static fmt. This compiles what its headers leave to the library, so that a program can start without
// loading that and the C++ runtime, which would take longer than the diff of a small file.
#include <fmt/format-inl.h>

namespace fmt::detail {

template auto thousands_sep_impl<char>(locale_ref) -> thousands_sep_result<char>;
template auto decimal_point_impl<char>(locale_ref) -> char;

}  // namespace fmt::detail

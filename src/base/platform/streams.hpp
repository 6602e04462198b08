#pragma once

namespace reflectdiff::platform {

enum class StandardStream { input, output, error };

[[nodiscard]] bool is_terminal(StandardStream stream);

}  // namespace reflectdiff::platform

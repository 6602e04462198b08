#include "ecs/access/rust/build_options.hpp"

#include <algorithm>
#include <array>

#include "ecs/access/manifest/cfg.hpp"

namespace reflectdiff::access::rust {

bool is_compiled(std::string_view predicate, const std::set<std::string>& features) {
    using Option = std::pair<std::string_view, std::string_view>;
    static constexpr std::array platform{
        Option{"debug_assertions", ""},    Option{"unix", ""},
        Option{"target_family", "unix"},   Option{"target_os", "linux"},
        Option{"target_arch", "x86_64"},   Option{"target_env", "gnu"},
        Option{"panic", "unwind"},         Option{"target_pointer_width", "64"},
        Option{"target_endian", "little"},
    };
    const std::optional<Cfg> cfg = Cfg::parse(predicate);
    return cfg && cfg->holds([&](const Cfg& option) {
        if (option.key == "feature") return features.contains(option.value);
        return option.key == "target_has_atomic" || std::ranges::count(platform, Option{option.key, option.value}) > 0;
    });
}

}  // namespace reflectdiff::access::rust

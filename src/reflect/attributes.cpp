#include "reflect/attributes.hpp"

namespace reflectdiff {

void Attributes::inherit(const Attributes& weaker) {
    const auto take = [&](auto... members) {
        ((this->*members ? void() : void(this->*members = weaker.*members)), ...);
    };
    using Self = Attributes;
    take(&Self::key, &Self::unordered, &Self::positional, &Self::opaque, &Self::ignore, &Self::only, &Self::tolerance,
         &Self::default_value, &Self::optional, &Self::type, &Self::derived, &Self::derived_order, &Self::noise,
         &Self::label, &Self::owner, &Self::grid, &Self::defines, &Self::refers, &Self::counts, &Self::none,
         &Self::unless, &Self::parent, &Self::children, &Self::grid_height, &Self::whole, &Self::binds,
         &Self::essential, &Self::roots, &Self::parts, &Self::stable, &Self::described, &Self::prefix, &Self::retype);
}

}  // namespace reflectdiff

#include "reflect/attributes.hpp"

namespace reflectdiff {

bool Attributes::has(Feature feature) const {
    switch (feature) {
        case Feature::grid: return grid.has_value();
        case Feature::table: return table || scope;
        case Feature::table_use: return entry_of.has_value();
        case Feature::computed: return computed.has_value();
        case Feature::unique: return unique.has_value();
        case Feature::object: return object != nullptr;
    }
    return false;
}

Features Attributes::features() const {
    Features found;
    for (const Feature feature : all_features) {
        if (has(feature)) found.add(feature);
    }
    return found;
}

void Attributes::inherit(const Attributes& weaker) {
    if (!refers) reference_forms = weaker.reference_forms;
    const auto take = [&](auto... members) {
        ((this->*members ? void() : void(this->*members = weaker.*members)), ...);
    };
    using Self = Attributes;
    take(&Self::key, &Self::unordered, &Self::positional, &Self::opaque, &Self::ignore, &Self::only, &Self::tolerance,
         &Self::default_value, &Self::optional, &Self::type, &Self::derived, &Self::derived_order, &Self::noise,
         &Self::label, &Self::owner, &Self::grid, &Self::defines, &Self::refers, &Self::counts, &Self::none,
         &Self::unless, &Self::parent, &Self::children, &Self::grid_height, &Self::cells, &Self::whole, &Self::binds,
         &Self::essential, &Self::roots, &Self::parts, &Self::stable, &Self::described, &Self::prefix, &Self::retype,
         &Self::tiebreak, &Self::encoded, &Self::json_patch, &Self::unique, &Self::sorted, &Self::computed,
         &Self::until, &Self::new_ids, &Self::bits, &Self::table, &Self::entry_of, &Self::scope, &Self::nonempty,
         &Self::depends);
    take(&Self::object, &Self::assets);
}

}  // namespace reflectdiff

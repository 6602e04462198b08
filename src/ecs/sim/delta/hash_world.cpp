#include "ecs/sim/delta/storage_world.hpp"

namespace reflectdiff::sim::delta {

template std::unique_ptr<World> make_world<storage::Layout::hash>(std::size_t, std::pmr::memory_resource*);

}  // namespace reflectdiff::sim::delta

#pragma once

#include "reflectdiff/storage/cow_storage.hpp"
#include "reflectdiff/storage/delta_storage.hpp"
#include "reflectdiff/storage/dispatcher.hpp"

/// Component storages that keep past and possible versions of themselves. This is the one header to include.
///
///     CowStorage    the live components of one type      storage/cow_storage.hpp
///     DeltaStorage  a past or possible version of them   storage/delta_storage.hpp
///                   `find`, `insert` and the like        storage/operations.hpp
///     EventReader   follows a CowStorage's writes        storage/events.hpp
///     Dispatcher    runs systems on several threads      storage/dispatcher.hpp
///
/// reflectdiff-storage(7) has examples, the thread rules and the cost of each Layout.
namespace reflectdiff::storage {}

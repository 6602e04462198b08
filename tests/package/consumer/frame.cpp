// Runs a system through the dispatcher, which is in the ECS half and brings in the SAT solver.
#include <reflectdiff/storage.hpp>

int main() {
    using namespace reflectdiff::storage;
    int frames = 0;
    Dispatcher dispatcher(Strategy::automatic, 1);
    dispatcher.add({writes(frames)}, [&] { ++frames; });
    dispatcher.run();
    return frames == 1 ? 0 : 1;
}

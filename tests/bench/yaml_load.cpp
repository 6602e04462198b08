// Loads a file with yaml-cpp and does nothing else: the yardstick for bench_check.py.
#include <yaml-cpp/yaml.h>

int main(int argc, char** argv) {
    try {
        return argc == 2 && YAML::LoadFile(argv[1]).IsMap() ? 0 : 2;
    } catch (...) {
        return 2;
    }
}

// Prints OLD with the patch from OLD to NEW applied.
#include <iostream>
#include <reflectdiff/reflectdiff.hpp>

#include "plugin.hpp"

int main(int argc, char** argv) {
    using namespace reflectdiff;
    if (argc != 3) return 2;
    try {
        std::cout << apply(Patch::parse(make_patch(argv[1], argv[2])), Snapshot::load(argv[1])).bytes();
    } catch (const Error& error) {
        std::cerr << "game: " << error.what() << '\n';
        return 2;
    }
}

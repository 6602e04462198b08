#!/usr/bin/env bash
# check_packages.sh DEB TARBALL: uses each package, the last commit through FetchContent, and earlier releases' programs.
# It installs the .deb on this system and removes it again, so it needs root or sudo.
set -euo pipefail
deb=$(realpath "$1")
tarball=$(realpath "$2")
# shellcheck source=tests/package/checks.bash
source "$(dirname "$0")/checks.bash"
as_root=()
((EUID == 0)) || as_root=(sudo)

check_deb() (
    if dpkg-query --status reflectdiff &>/dev/null; then fail "reflectdiff is installed already; remove it first"; fi
    [[ $(dpkg-deb --field "$deb" Conflicts) == rdiff ]] || fail "the conflict with librsync is not declared"
    trap '"${as_root[@]}" dpkg --purge reflectdiff' EXIT
    "${as_root[@]}" dpkg --install "$deb"
    check_files /usr vendor-completions .gz
    for program in "${programs[@]}"; do
        [[ $(file "/usr/bin/$program") == *', stripped' ]] || fail "$program is not stripped"
        whatis "$program"
    done
    check_programs /usr
    check_consumer from-deb
)

check_tarball() {
    mkdir opt
    tar --extract --file "$tarball" --directory opt --strip-components 1
    check_files "$PWD/opt" site-functions ''
    check_programs "$PWD/opt"
    "$checkout/tests/package/check_static.sh" opt
    check_consumer from-tarball -DCMAKE_PREFIX_PATH="$PWD/opt"
}

# A subproject adds the library and nothing else. The + is special in a regular expression, as a path should never be.
check_fetch_content() {
    check_consumer c++ -DREPOSITORY="file://$checkout" -DCOMMIT="$(git -C "$checkout" rev-parse HEAD)" \
        -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
    [[ ! -e c++/_deps/reflectdiff-build/bin && ! -e c++/CPackConfig.cmake ]] || fail "more than the library was built"
    [[ $(ctest --test-dir c++ --show-only) == *'Total Tests: 0'* ]] || fail "tests leaked"
    cmake --install c++ --prefix leaked
    [[ ! -e leaked ]] || fail "install rules leaked"
    grep '"command".*/game.dir/' c++/compile_commands.json >game-commands
    exits 1 grep -E -e ' -(W|O|fvisibility)' -e 'reflectdiff-src/src' game-commands
}

# check_earlier_release COMMIT: its examples, game and tests of the public headers pass with the unpacked tarball.
check_earlier_release() {
    mkdir "$1"
    git -C "$checkout" archive "$1" | tar --extract --directory "$1" --exclude include
    cp "$checkout/tests/package/earlier_release/CMakeLists.txt" "$1"
    cmake -S "$1" -B "$1/build" -DCMAKE_PREFIX_PATH="$PWD/opt" -DCHECKOUT="$checkout" --log-level=WARNING
    cmake --build "$1/build" --parallel "$(nproc)"
    ctest --test-dir "$1/build" --parallel "$(nproc)" --output-on-failure --no-tests=error
    "$1/build/consumer/game" old.yaml new.json | cmp - patched.yaml
}

check_deb
check_tarball
check_earlier_release 9a66071 # 1.0.0
check_fetch_content
echo "The .deb, the .tar.gz, find_package, FetchContent and the programs of earlier releases all work."

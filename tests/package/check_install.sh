#!/usr/bin/env bash
# check_install.sh BUILD_FOLDER [CMAKE_OPTION...]: installs a build, moves it, and uses it from there.
set -euo pipefail
build=$(realpath "$1")
# shellcheck source=tests/package/checks.bash
source "$(dirname "$0")/checks.bash"

# By component, which leaves alone the install_manifest.txt of a real installation.
for component in programs library; do
    cmake --install "$build" --prefix first --component $component >/dev/null
done
prefix="$PWD/another place"
mv first "$prefix"
check_files "$prefix" site-functions ''
check_programs "$prefix"

# `./dev build` makes only the target `programs`, and must leave all that an installation takes. Ninja can list its commands.
if [[ -f $build/build.ninja ]]; then
    cmake --build "$build" -- -t commands programs >commands.txt
    while read -r name; do
        grep -qwF "$name" commands.txt || fail "$name is installed, but the target 'programs' does not build it"
    done < <(find "$prefix/bin" "$prefix"/lib* "$prefix/share/man" -type f ! -name '*.cmake' -exec basename {} \;)
fi

exits 1 grep -rF -e "$checkout/" -e "$PWD/first" --include '*.cmake' "$prefix"
check_consumer found -DCMAKE_PREFIX_PATH="$prefix" "${@:2}"
grep -qF "reflectdiff_DIR:PATH=$prefix/" found/CMakeCache.txt || fail "another installation was found"
check_core_consumer "$prefix" "${@:2}"

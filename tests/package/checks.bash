# What an installation must be able to do. Sourcing this moves into a temporary folder, outside the checkout.
checkout=$(realpath "$(dirname "${BASH_SOURCE[0]}")/../..")
programs=(rdiff rpatch rschema rcheck rsim)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit
cp -r "$checkout/tests/package/consumer" .
printf '# The player\nid: 9007199254740993\nhp: 100  # full\n' >old.yaml
printf '{"id": 9007199254740993, "hp": 75}\n' >new.json
printf '# The player\nid: 9007199254740993\nhp: 75  # full\n' >patched.yaml

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# exits STATUS COMMAND...
exits() {
    local status=0
    "${@:2}" || status=$?
    ((status == $1)) || fail "${*:2} exited with $status, not $1"
}

# check_files PREFIX ZSH_FOLDER MAN_SUFFIX
check_files() {
    local program page file files=(share/doc/reflectdiff/README.md)
    for program in "${programs[@]}"; do
        files+=("bin/$program" "share/bash-completion/completions/$program" "share/zsh/$2/_$program"
            "share/reflectdiff/powershell/$program.ps1")
    done
    for page in "$checkout"/man/*.md; do
        page=$(basename "$page" .md)
        files+=("share/man/man${page##*.}/$page$3")
    done
    for file in "${files[@]}"; do [[ -s $1/$file ]] || fail "$1/$file is missing"; done
    diff -r "$checkout/include/reflectdiff" "$1/include/reflectdiff"
    diff -r "$checkout/schemas" "$1/share/reflectdiff/schemas"
}

# check_programs PREFIX
check_programs() {
    local program
    for program in "${programs[@]}"; do
        [[ $("$1/bin/$program" --version) == "$program (reflectdiff) "* ]] || fail "$program does not run"
    done
    [[ $("$1/bin/rdiff" old.yaml new.json) == *'hp: 100 -> 75'* ]] || fail "rdiff does not show the change"
    rm -f change.rpatch
    exits 1 "$1/bin/rdiff" old.yaml new.json -o change.rpatch
    "$1/bin/rpatch" apply old.yaml change.rpatch | cmp - patched.yaml
    "$1/bin/rpatch" apply patched.yaml change.rpatch --reverse | cmp - old.yaml
}

# check_game BUILD_FOLDER CMAKE_OPTION...
check_game() {
    cmake -S consumer -B "$@" --log-level=WARNING
    cmake --build "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
    "$1/game" old.yaml new.json | cmp - patched.yaml
    "$1/saves"
    # An Error that the plug-in throws is caught in the game.
    exits 2 "$1/game" old.yaml absent.json 2>message
    grep -q '^game: .*absent.json' message || fail "the game did not catch the plug-in's error"
}

# check_consumer BUILD_FOLDER CMAKE_OPTION...
check_consumer() {
    check_game "$@"
    "$1/frame_ecs"
    "$1/frame_reflectdiff"
}

# check_core_consumer PREFIX CMAKE_OPTION...: uses the first half where neither PicoSAT nor Boost is to be found.
check_core_consumer() {
    local options=(-DCMAKE_PREFIX_PATH="$1" -DREFLECTDIFF_picosat_LIBRARY=OFF -DCMAKE_DISABLE_FIND_PACKAGE_Boost=ON
        --no-warn-unused-cli "${@:2}")
    exits 1 cmake -S consumer -B core "${options[@]}" &>message
    grep -q 'libpicosat was not found' message || fail "the whole library was found without PicoSAT"
    check_game core -DCORE_ONLY=ON "${options[@]}"
    # No part of the archive wants them, not even one that this game leaves out.
    nm --undefined-only "$(find "$1" -name libreflectdiff_core.a)" >wanted-symbols
    exits 1 grep -E 'picosat_|_fcontext' wanted-symbols
}

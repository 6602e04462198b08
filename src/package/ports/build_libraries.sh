#!/usr/bin/env bash
# build_libraries.sh PORT: builds the libraries with the toolchain PORT.cmake into build/libraries/PORT, from the source
# packages of the Debian archives that this machine uses. It changes nothing outside build/.
set -euo pipefail
port=$1
here=$(realpath "$(dirname "$0")")
libraries=$(realpath -m "$here/../../../build/libraries")
sources=$libraries/sources
downloads=$libraries/downloads

# apt, with a list of sources and a state of its own.
apt_options=(-qq -o Dir::Etc::SourceList="$downloads/source.list" -o Dir::Etc::SourceParts=- -o Dir::State::Lists="$downloads/lists"
    -o Dir::Cache="$downloads" -o APT::Sandbox::User="$(id -un)")

list_source_archives() {
    local keyring=/usr/share/keyrings/debian-archive-keyring.gpg
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --format '$(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' 'Component: main' |
        sort -u | sed "s|^|deb-src [signed-by=$keyring] |"
}

# Asks each archive in turn, that of security fixes first: a mirror may list a file that it does not have.
download() {
    local archive archives
    mapfile -t archives < <(list_source_archives | grep -e -security || true; list_source_archives | grep -v -e -security)
    for archive in "${archives[@]}"; do
        echo "$archive" >source.list
        apt-get "${apt_options[@]}" source --download-only --only-source "$1" >/dev/null 2>failure && return
        rm -f "$1"_*
    done
    cat failure >&2
    echo "error: the source package $1 cannot be downloaded" >&2
    return 1
}

fetch_sources() {
    local name boost
    echo "Downloading the libraries' source packages" >&2
    mkdir -p lists/partial unpacked
    list_source_archives >source.list
    apt-get "${apt_options[@]}" update
    for name in fmtlib yaml-cpp libyaml libzstd zlib picosat; do
        download "$name"
        dpkg-source -q --no-check --extract "$name"_*.dsc "unpacked/$name" >/dev/null
    done
    # Of Boost's 700 MB, only a few files of assembly are not among its headers.
    boost=$(dpkg-query -W -f '${source:Package}' "$(dpkg-query -S /usr/include/boost/version.hpp | cut -d: -f1)")
    download "$boost"
    mkdir unpacked/boost
    tar -xf "$boost"_*.orig.tar.* -C unpacked/boost --strip-components=1 --wildcards '*/libs/context/src/asm'
    mv unpacked "$sources"
}

if [[ ! -d $sources ]]; then
    rm -rf "$downloads" && mkdir -p "$downloads"
    (cd "$downloads" && fetch_sources)
    rm -rf "$downloads"
fi
cmake -S "$here" -B "$libraries/$port/build" -G Ninja --log-level=WARNING -DCMAKE_TOOLCHAIN_FILE="$here/$port.cmake" \
    -DSOURCES="$sources" -DCMAKE_INSTALL_PREFIX="$libraries/$port" -DCMAKE_INSTALL_MESSAGE=NEVER \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="-O2 -DNDEBUG" >/dev/null
cmake --build "$libraries/$port/build" --parallel "$(nproc)" --target install

# Sourced in the checkout's root: starts a Wine of the project's own, which ends with the shell, and puts a script for each
# Windows program into $wine_programs, so that bash runs it by its plain name.
windows_build=$PWD/build/windows
wine_programs=$windows_build/wine-programs
export WINEPREFIX=$windows_build/wine WINEDEBUG=-all WINEPATH=Z:$windows_build/tests/ports
# No screen, and none of the parts that Wine would offer to download. Its file names follow the locale.
export WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY

mkdir -p "$WINEPREFIX" "$wine_programs"
for program in rdiff rpatch rschema rcheck rsim; do
    printf '#!/bin/sh\nLC_ALL=C.UTF-8 exec wine "%s" "$@"\n' "$windows_build/bin/$program.exe" >"$wine_programs/$program"
    chmod +x "$wine_programs/$program"
done

# Wine's services would inherit the pipes of the first program that needs them, and whoever reads those would wait for ever.
trap 'wineserver --kill' EXIT
wineserver --persistent &>/dev/null </dev/null || true
wine wineboot &>/dev/null </dev/null

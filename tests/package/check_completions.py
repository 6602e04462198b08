"""check_completions.py bash|zsh BUILD_FOLDER: presses Tab in a real shell, and compares what the line becomes."""

import os
import pty
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

FILES = ["old save.json", "planet.yaml", "tilemap.yaml", "worlds/first.ron"]

# What is typed, with a tab for the key, and the words that the line then has.
CASES = {
    "rdiff --tol\t": "rdiff --tolerance",
    "rdiff --format ht\t": "rdiff --format html",
    "rdiff --format=merge\t": "rdiff --format=merge-patch",
    "rdiff --format pl\t": "rdiff --format pl",
    "rdiff ol\t wor\t\t": "rdiff 'old save.json' worlds/first.ron",
    "rdiff -q old\\ s\t": "rdiff -q 'old save.json'",
    "rdiff -o pl\t": "rdiff -o planet.yaml",
    "rdiff --only pl\t": "rdiff --only pl",
    "rdiff --only a --onl\t b": "rdiff --only a --only b",
    "rdiff --schema kub\t": "rdiff --schema kubernetes",
    "rdiff --schema no\t": "rdiff --schema none",
    "rdiff --schema pl\t": "rdiff --schema planet.yaml",
    "rdiff --schema til\t": "rdiff --schema tile",  # Both a preset and a file start so.
    "rpatch git-s\t --lo\t": "rpatch git-setup --local",
    "rpatch pl\t": "rpatch pl",
    "rpatch apply a b c pl\t --in\t": "rpatch apply a b c planet.yaml --in-place",
    "rpatch --color never mer\t --prefer t\t": "rpatch --color never merge --prefer theirs",
    "rpatch show --in\t": "rpatch show --in",
    "rschema show ld\t": "rschema show ldtk",
    "rcheck ti\t --format sa\t": "rcheck tilemap.yaml --format sarif",
    "rcheck pl\t": "rcheck plan",
    "rcheck plan ti\t --rules ex\t --format sa\t": "rcheck plan tilemap.yaml --rules exact --format sa",
    "rsim res\t --allocator tw\t": "rsim reserve --allocator two-sided",
    "rsim delta --replay pl\t ti\t": "rsim delta --replay planet.yaml tilemap.yaml",
}

SHELLS = {
    "bash": (["bash", "--norc", "-i"], 'for script in "$SCRIPTS"/r*; do source "$script"; done'),
    "zsh": (["zsh", "-f", "-i"], "bindkey -e; fpath=($SCRIPTS $fpath); autoload compinit; compinit -u -D"),
}


class Shell:
    def __init__(self, command: list[str], environment: dict[str, str]) -> None:
        self.process, self.terminal = pty.fork()
        if self.process == 0:
            os.execvpe(command[0], command, environment)

    def enter(self, keys: str) -> None:
        """Types a line, and waits until it has run."""
        os.write(self.terminal, f"{keys}; echo finished-$((1 + 1))\n".encode())
        shown = b""
        while b"finished-2" not in shown:
            shown += os.read(self.terminal, 4096)

    def completed(self, keys: str) -> list[str]:
        start, end = "\x01", "\x05"
        self.enter(f"{keys}{start}printf '%s\\n' {end} >.words")
        return Path(".words").read_text().splitlines()

    def close(self) -> None:
        os.close(self.terminal)
        os.waitpid(self.process, 0)


def main(name: str, build: str) -> int:
    if not shutil.which(name) or not os.path.isdir("/dev/fd"):
        print(f"SKIPPED: this needs {name} and /dev/fd")
        return 0
    command, setup = SHELLS[name]
    scripts = Path(build).resolve() / "completions"
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for file in map(Path, FILES):
            file.parent.mkdir(exist_ok=True)
            file.touch()
        environment = {"PATH": os.environ["PATH"], "HOME": folder, "HISTFILE": "", "TERM": "vt100"}
        try:
            shell = Shell(command, environment | {"SCRIPTS": str(scripts)})
        except OSError as error:
            print(f"SKIPPED: no terminal can be opened: {error}")
            return 0
        shell.enter(setup)
        for keys, expected in CASES.items():
            # zsh puts an = after an option that takes a value, where bash puts a space.
            found = [word.removesuffix("=") for word in shell.completed(keys)]
            if found != shlex.split(expected):
                print(f"{keys!r} became {shlex.join(found)!r}, not {expected!r}")
                failures += 1
        shell.close()
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

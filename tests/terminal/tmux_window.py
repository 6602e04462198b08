"""A shell in a real terminal emulator, to which a test sends keys and whose screen it reads."""

import os
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

# Only a failing test waits this long.
PATIENCE_SECONDS = 60


class Window:
    """It has a tmux server of its own, and neither reads nor changes any settings of the user."""

    def __init__(self, folder: Path, programs: Path, columns: int, rows: int) -> None:
        self.socket = folder / "tmux"
        self.environment = {
            "PATH": f"{programs}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "HISTFILE": "",
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        size = ["-x", str(columns), "-y", str(rows)]
        self.tmux("new-session", "-d", "-c", str(folder), *size, "env", "PS1=$ ", "bash", "--norc", "--noprofile")
        self.wait_for("$")

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-f", os.devnull, "-S", str(self.socket), *arguments]
        return subprocess.run(command, env=self.environment, check=True, capture_output=True, encoding="utf-8").stdout

    def close(self) -> None:
        self.tmux("kill-server")

    def press(self, *keys: str) -> None:
        """Each is a name such as Enter or C-c, or else text to type."""
        self.tmux("send-keys", "--", *keys)

    def paste(self, text: str) -> None:
        self.tmux("set-buffer", "--", text)
        self.tmux("paste-buffer", "-p")

    def resize(self, columns: int, rows: int) -> None:
        self.tmux("resize-window", "-x", str(columns), "-y", str(rows))

    def ask(self, variable: str) -> str:
        return self.tmux("display-message", "-p", "#{" + variable + "}").strip()

    def screen(self) -> str:
        return self.tmux("capture-pane", "-p")

    def wait_until(self, is_right: Callable[[str], bool], wanted: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_right(screen := self.screen()):
            if time.monotonic() > deadline:
                raise AssertionError(f"expected:\n{wanted}\nfound:\n{screen}")
            time.sleep(0.01)

    def wait_for(self, text: str) -> None:
        self.wait_until(lambda screen: text in screen, text)

    def wait_for_screen(self, expected: str) -> None:
        self.wait_until(lambda screen: screen == expected, expected)

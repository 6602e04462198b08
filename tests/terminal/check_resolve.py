"""Uses `rpatch resolve` in tmux, as a person would. Usage: check_resolve.py PROGRAMS [unittest's arguments]"""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from tmux_window import Window

PROGRAMS = Path(sys.argv.pop(1)).resolve()
TOWN = Path(__file__).resolve().parents[2] / "testdata/conflict"
SIDES = ("base", "ours", "theirs")

WIDE_SCREEN = """\
Town.unity: 3 conflicts, 3 open
> 1 open   Gate/Torch > GameObject
  2 open   Gate/Guard > Transform > m_LocalPosition.x
  3 open   Gate/Guard > MonoBehaviour > health
------------------------------------------------------------------------------------------
Gate/Torch > GameObject
ours changed this (MonoBehaviour.fuel: 60 to 90), and theirs deleted it; the choice
covers 4 places

base                         | ours                         | theirs
!u!1 &300                    | !u!1 &300                    | (not there)
GameObject:                  | GameObject:                  |
  m_Component:               |   m_Component:               |
  - component: {fileID: 301} |   - component: {fileID: 301} |
  - component: {fileID: 302} |   - component: {fileID: 302} |
  m_Name: Torch              |   m_Name: Torch              |
with Gate/Torch > MonoBehaviour
!u!114 &302                  | !u!114 &302                  | (not there)
MonoBehaviour:               | MonoBehaviour:               |
  m_GameObject: {fileID:     |   m_GameObject: {fileID:     |
300}                         | 300}                         |
1-11 of 23 rows; PgUp/PgDn
o ours  t theirs  b base  e edit  x open  u undo  O/T all open ones  up/down move  w write
q quit
"""

NARROW_SCREEN = """\
Town.unity: 3 conflicts, 2 open
  1 theirs Gate/Torch > GameObject
> 2 open   ...nsform > m_LocalPosition.x
  3 open   ...d > MonoBehaviour > health
----------------------------------------
Gate/Guard > Transform >
m_LocalPosition.x
both sides changed this

base   2
ours   3
theirs -1


o ours  t theirs  b base  e edit  x open
u undo  O/T all open ones  up/down move
w write  q quit
"""


class ResolveInTerminal(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.window = Window(self.folder, PROGRAMS, 90, 24)
        self.addCleanup(self.window.close)
        self.town = self.folder / "Town.unity"

    def shell(self, command: str) -> str:
        return subprocess.run(
            command, shell=True, cwd=self.folder, env=self.window.environment, capture_output=True, text=True
        ).stdout

    def start(self, file: str = "Town.unity") -> None:
        check = 'echo "exit $? $(stty -g | cmp - modes && echo restored)"'
        self.window.press(f"stty -g > modes; sh -c 'echo $$ > pid; exec rpatch resolve {file}'; {check}", "Enter")
        self.window.wait_for("q quit")

    def start_in_town(self) -> str:
        self.shell(f"rpatch merge '{TOWN}'/base.unity '{TOWN}'/ours.unity '{TOWN}'/theirs.unity --diff3 -o Town.unity")
        self.start()
        return self.town.read_text()

    def expect_exit(self, status: int) -> None:
        self.window.wait_for(f"exit {status} restored")
        self.assertEqual([self.window.ask(mode) for mode in ("alternate_on", "cursor_flag", "wrap_flag")], list("011"))

    def test_keys_settle_each_conflict_and_only_w_writes(self) -> None:
        marked = self.start_in_town()
        self.window.wait_for_screen(WIDE_SCREEN)
        self.window.press("NPage")
        self.window.wait_for("{fileID: 301} (Gate/Torch)   | {fileID: 301} (Gate/Torch)   | (not there)")
        self.window.press("o", "b", "u", "u", "t", "t", "e", "Home", "1", "End", "BSpace", "0", "Enter")
        self.window.wait_for("it becomes 140")
        self.assertEqual(self.town.read_text(), marked)
        self.window.press("w")
        self.expect_exit(0)
        expected = (TOWN / "theirs.unity").read_text().replace("health: 20", "health: 140")
        self.assertEqual(self.town.read_text(), expected)

    def test_the_screen_follows_the_size_of_the_window(self) -> None:
        self.start_in_town()
        self.window.press("t")
        self.window.resize(40, 17)
        self.window.wait_for_screen(NARROW_SCREEN)
        self.window.resize(24, 10)
        self.window.wait_for("> 2 open   ...Position.x\nbase   2\nours   3\ntheirs -1\n")
        self.window.resize(12, 4)
        self.window.wait_for_screen("The window\nis too\nsmall.\n\n")
        self.window.resize(90, 24)
        self.window.press("u")
        self.window.wait_for_screen(WIDE_SCREEN)

    def test_ctrl_c_writes_nothing_and_gives_the_terminal_back(self) -> None:
        marked = self.start_in_town()
        self.window.press("t", "e", "C-c")
        self.expect_exit(1)
        self.assertEqual(self.town.read_text(), marked)

    def test_a_kill_gives_the_terminal_back(self) -> None:
        self.start_in_town()
        os.kill(int((self.folder / "pid").read_text()), signal.SIGTERM)
        self.expect_exit(128 + signal.SIGTERM)

    def test_ctrl_z_keeps_the_choices_and_q_asks_before_it_drops_them(self) -> None:
        marked = self.start_in_town()
        self.window.press("t", "C-z")
        self.window.wait_for("Stopped")
        self.window.press("fg", "Enter")
        self.window.wait_for("1 theirs Gate/Torch")
        self.window.press("q")
        self.window.wait_for("Quit, and drop 1 choice? (y/n)")
        self.window.press("n", "q", "y")
        self.window.wait_for("Town.unity: not changed")
        self.assertEqual(self.town.read_text(), marked)

    def test_a_bad_value_is_refused_and_pasted_text_is_no_command(self) -> None:
        self.start_in_town()
        self.window.press("e")
        self.window.wait_for("This is no single value")
        self.window.paste("Tw")
        self.window.press("Down", "e", "C-u")
        self.window.paste("[1,")
        self.window.press("Enter")
        self.window.wait_for("expected one YAML value, found '[1,'")
        self.assertEqual(self.window.ask("cursor_x"), str(len("new value: [1,")))
        self.window.press("Escape")
        self.window.wait_for("q quit")
        self.window.wait_for("3 conflicts, 3 open")

    def test_a_file_that_changed_meanwhile_is_not_overwritten(self) -> None:
        edited = self.start_in_town() + "# saved from an editor\n"
        self.town.write_text(edited)
        self.window.press("O", "w")
        self.expect_exit(2)
        self.assertEqual(self.town.read_text(), edited)

    def test_control_characters_stay_text_and_wide_ones_keep_the_columns(self) -> None:
        for side, says in zip(SIDES, ("門番", "\x9b2J\u202e", "\x1b[2J"), strict=True):
            unit = {"name": "A\x1b]2;title\x07\n", "says": says}
            (self.folder / f"{side}.json").write_text(json.dumps([unit], ensure_ascii=False, indent=2), "utf-8")
        self.shell("rpatch merge base.json ours.json theirs.json --diff3 -o m.json")
        title = self.window.ask("pane_title")
        self.start("m.json")
        self.window.wait_for("> 1 open   A\\u001b]2;title\\u0007\\n > says\n")
        self.window.wait_for('"門番"' + " " * 22 + ' | "\\u009b2J\\u202e"' + " " * 12 + ' | "\\u001b[2J"\n')
        self.assertEqual(self.window.ask("pane_title"), title)

    def test_git_mergetool_keeps_a_part_that_was_settled_and_stages_the_whole(self) -> None:
        self.shell(
            f"git init -qb main && git config user.name test && git config user.email test@example.com; "
            f"save() {{ cp '{TOWN}'/$1.unity Town.unity && git add Town.unity && git commit -qm $1; }}; "
            "rpatch git-setup --local; save base; git checkout -qb other; save theirs; git checkout -q main; "
            "save ours; git merge other"
        )
        self.window.press("git mergetool --tool reflectdiff; echo first $?", "Enter")
        self.window.wait_for_screen(WIDE_SCREEN)
        self.window.press("t", "w")
        self.window.wait_for("Write the file with 2 conflicts still marked? (y/n)")
        self.window.press("y")
        self.window.wait_for("first 1")
        self.window.press("git mergetool --tool reflectdiff; echo second $?", "Enter")
        self.window.wait_for("2 conflicts, 2 open")
        self.window.press("T", "w")
        self.window.wait_for("second 0")
        self.assertEqual(self.shell("git show :0:Town.unity"), (TOWN / "theirs.unity").read_text())


if __name__ == "__main__":
    if not shutil.which("tmux"):
        print("tmux is not installed; ./dev test installs it")
        sys.exit(77)
    unittest.main()

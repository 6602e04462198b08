"""Times the diff of a program's own objects against a hand-written loop; objects.cpp does the measuring."""

import subprocess
import sys
from pathlib import Path

BUILD = Path(__file__).resolve().parents[2] / "build"


def main() -> int:
    subprocess.run(["cmake", "--build", BUILD, "--target", "objects"], check=True, stdout=subprocess.DEVNULL)
    return subprocess.run([BUILD / "bench/objects"], check=False).returncode


if __name__ == "__main__":
    sys.exit(main())

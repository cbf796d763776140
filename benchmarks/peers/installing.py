"""A peer as a bundle like ours: its pinned libraries and its entry in one folder, with bytecode."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from benchmarks.common import say

_HERE = Path(__file__).parent
_INSTALLED = _HERE / ".installed"


def peer_entry(name: str) -> Path:
    """The libraries are installed once for each list of pins and Python."""
    pins = _HERE / f"{name}.txt"
    fingerprint = hashlib.sha256(pins.read_bytes() + sys.version.encode()).hexdigest()[:8]
    bundle = _INSTALLED / f"{name}-{fingerprint}"
    if not bundle.is_dir():
        say(f"正在安装 {name}……")
        draft = _INSTALLED / f"{name}-unfinished"
        shutil.rmtree(draft, ignore_errors=True)
        install = ["install", "--quiet", "--quiet", "--no-deps", "--no-compile", "--target", str(draft)]
        subprocess.run([sys.executable, "-m", "pip", *install, "--requirement", str(pins)], check=True)
        # Not checked: a library may hold files for other versions of Python.
        subprocess.run(
            [sys.executable, "-m", "compileall", "-qq", "--invalidation-mode", "unchecked-hash", draft]
        )
        draft.rename(bundle)
    shutil.copyfile(_HERE / "shop.py", bundle / "shop.py")
    return shutil.copyfile(_HERE / f"with_{name}.py", bundle / "index.py")

"""Checks that the bundle installs with no compiler: uv run python tools/bundle/check.py

A wheels-only dry run of the locked dependencies, for each platform and Python that the bundle declares.
The lock lists every wheel, so this needs no network.
"""

import json
import subprocess
import tempfile
from itertools import product
from pathlib import Path

from build import EXPORT, HERE, PYTHONS, run

MACHINES = {
    "darwin": ["aarch64-apple-darwin", "x86_64-apple-darwin"],
    "linux": ["aarch64-manylinux_2_28", "x86_64-manylinux_2_28"],
    "win32": ["x86_64-pc-windows-msvc"],  # pyarrow has no wheel for Windows on ARM
}


def installs(machine: str, python: str, lock: Path) -> bool:
    """Where it does not, uv says why."""
    dry_run = ("pip", "install", "--dry-run", "--quiet", "--offline", "--only-binary", ":all:")
    where = ("--python-platform", machine, "--python-version", python, "--target", lock.parent / "empty")
    try:
        run("uv", *dry_run, *where, "--requirements", lock)
    except subprocess.CalledProcessError:
        return False
    return True


if __name__ == "__main__":
    platforms = json.loads((HERE / "manifest.json").read_text("utf-8"))["compatibility"]["platforms"]
    targets = list(product([machine for platform in platforms for machine in MACHINES[platform]], PYTHONS))
    with tempfile.TemporaryDirectory() as folder:
        lock = Path(folder, "pylock.toml")
        run("uv", *EXPORT, "--output-file", lock)
        failed = [" with Python ".join(target) for target in targets if not installs(*target, lock)]
    if failed:
        raise SystemExit(f"The bundle lacks a wheel on {', '.join(failed)}.")
    print(f"The bundle installs from wheels on all {len(targets)} pairs of machine and Python.")

"""Builds dist/avm-brasil.mcpb: uv run python tools/bundle/build.py

The bundle holds this project's wheel, and pins its dependencies as uv.lock does. The desktop assistant
installs Python and those dependencies. Building needs uv and Node's npx.
"""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from avm_mcp.tools import TOOLS

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
# The format's own tool, which validates the manifest before it packs.
PACKER = "@anthropic-ai/mcpb@2.1.2"
# Those with every wheel, as check.py proves. On a newer one the assistant's uv would try to compile.
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
EXPORT = ("export", "--frozen", "--no-dev", "--no-emit-project")
PROJECT = """[project]
name = "avm-brasil-bundle"
version = "{version}"
requires-python = ">={oldest},<={newest}.99"
dependencies = ["avm-brasil"]

[tool.uv]
constraint-dependencies = {pins}

[tool.uv.sources]
avm-brasil = {{ path = "{wheel}" }}
"""


def run(program: str, *arguments: str | Path) -> str:
    path = shutil.which(program)
    if not path:
        raise SystemExit(f"Building the bundle needs {program}. Install it, and run this again.")
    return subprocess.run([path, *arguments], cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout


def stage(folder: Path) -> None:
    run("uv", "build", "--quiet", "--wheel", "--no-create-gitignore", "--out-dir", folder)
    (wheel,) = folder.glob("*.whl")
    pins = run("uv", *EXPORT, "--no-hashes", "--no-header", "--no-annotate").splitlines()
    manifest = json.loads((HERE / "manifest.json").read_text("utf-8"))
    manifest["tools"] = [{"name": name, "description": tool.title} for name, tool in TOOLS.items()]
    project = PROJECT.format(
        version=manifest["version"],
        oldest=PYTHONS[0],
        newest=PYTHONS[-1],
        pins=json.dumps(pins, indent=4),
        wheel=wheel.name,
    )
    (folder / "manifest.json").write_text(json.dumps(manifest, indent=2), "utf-8")
    (folder / "pyproject.toml").write_text(project, "utf-8")
    shutil.copy(HERE / "server.py", folder)
    shutil.copy(ROOT / "LICENSE", folder)


if __name__ == "__main__":
    output = ROOT / "dist" / "avm-brasil.mcpb"
    output.parent.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as staging:
        stage(Path(staging))
        print(run("npx", "--yes", PACKER, "pack", staging, output))

"""Write the licences of the crates that the wheel links. Run this when Cargo.lock changes."""

import json
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent
FILE = ROOT / "THIRD-PARTY-NOTICES.txt"
_NOTICE_NAME = re.compile(r"LICEN[CS]E|COPYING|COPYRIGHT|NOTICE|UNLICENSE", re.IGNORECASE)
_TARGETS = ["x86_64-unknown-linux-gnu", "aarch64-apple-darwin", "x86_64-pc-windows-msvc"]
_RULE = "\n" + "=" * 80 + "\n"


def _cargo(*arguments: str) -> str:
    command = ["cargo", *arguments, "--locked", "--features=python"]
    return subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.decode()


def linked_crates() -> set[str]:
    """Each as its name and its version, on any system that has a wheel."""
    targets = [f"--target={target}" for target in _TARGETS]
    tree = _cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    crates = re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE)
    return {f"{name} {version}" for name, version in crates if name != "boardcheck"}


def notices() -> str:
    """Each distinct text stands once, below the crates that it is for."""
    linked = linked_crates()
    crates_by_text: dict[str, list[str]] = {}
    for package in json.loads(_cargo("metadata", "--format-version=1"))["packages"]:
        crate = f"{package['name']} {package['version']}"
        if crate not in linked:
            continue
        folder = Path(package["manifest_path"]).parent
        paths = [path for path in sorted(folder.iterdir()) if _NOTICE_NAME.match(path.name)]
        # Where the licence is ours to choose, we take boardcheck's own.
        mit = [path for path in paths if "MIT" in path.name and " AND " not in package["license"]]
        texts = [path.read_text("utf-8").strip() for path in mit or paths if path.is_file()]
        for text in texts or [f"By {', '.join(package['authors'])}. Its package has no text."]:
            crates_by_text.setdefault(text, []).append(f"Crate: {crate} ({package['license']})\n")
    sections = [f"{''.join(crates)}\n{text}\n" for text, crates in crates_by_text.items()]
    return _RULE.join(["boardcheck's native module contains these Rust crates.\n", *sections])


if __name__ == "__main__":
    FILE.write_text(notices(), "utf-8", newline="\n")

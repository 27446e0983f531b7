"""Runs clang-tidy on the unity file of each given folder; scripts/lint calls it.

A pass is remembered by a hash of all that the result depends on, with the checkout's path left
out, so unchanged folders are skipped in any clone.
"""

import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = "clang-tidy-22"
JOBS = 2  # each can take 2 GB
ROOT = Path(__file__).resolve().parent.parent
BUILD = (ROOT / "build").resolve()
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "polhode" / "tidy"

Entry = dict[str, str]  # of compile_commands.json


def sources_of(entry: Entry) -> list[Path]:
    """The files of a unity file, less those that moc and rcc wrote."""
    if "/Unity/" not in entry["file"]:
        return []
    names = re.findall(r'#include "(.*)"', Path(entry["file"]).read_text())
    return [path for name in names if not (path := Path(name).resolve()).is_relative_to(BUILD)]


def folder_of(entry: Entry) -> Path | None:
    """The folder that a unity file stands for, or None if it holds only generated code."""
    own = [path.parent for path in sources_of(entry) if path.parent.name != "support"]
    return Path(os.path.commonpath(own)).relative_to(ROOT) if own else None


def options_of(entry: Entry) -> list[str]:
    """The compiler's options, less its files, and the header and tuning that clang cannot read."""
    options = shlex.split(entry["command"])[1:]
    for option in {"-o", "-c", "-include"}.intersection(options):
        place = options.index(option)
        del options[place : place + 2]
    only_for_gcc = ("-mmove-max", "-mstore-max", "-mstringop-strategy")
    return [option for option in options if not option.startswith(only_for_gcc)]


def inputs_of(entry: Entry) -> list[Path]:
    """Every file that the unity file reads, system headers included."""
    command = [shlex.split(entry["command"])[0], *options_of(entry), "-M", entry["file"]]
    rule = subprocess.check_output(command, cwd=entry["directory"], text=True)
    return [Path(entry["directory"], name) for name in shlex.split(rule.replace("\\\n", " "))[1:]]


def fingerprint(entry: Entry, version: bytes) -> str:
    digest = hashlib.sha256(version)
    files = [ROOT / ".clang-tidy", *inputs_of(entry)]
    for text in [entry["command"].encode(), *(file.read_bytes() for file in files)]:
        digest.update(text.replace(bytes(ROOT), b""))
    return digest.hexdigest()


def check(folder: Path, entry: Entry, version: bytes) -> bool:
    stamp = PASSES / fingerprint(entry, version)
    if stamp.exists():
        print(f"{folder}: unchanged since it passed", flush=True)
        return True
    # Compiler warnings are the build's business; clang's differ from those of g++.
    unit = Path(entry["file"]).with_name("lint.cpp")
    unit.write_text("".join(f'#include "{path}"\n' for path in sources_of(entry)))
    command = [TIDY, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", str(unit)]
    result = subprocess.run(
        [*command, "--", *options_of(entry), "-w"], capture_output=True, text=True
    )
    if result.returncode != 0:
        print(f"{result.stdout}{result.stderr}{folder}: FAILED", flush=True)
        return False
    stamp.touch()
    print(f"{folder}: passed", flush=True)
    return True


def main(wanted: list[str]) -> str | int:
    database = BUILD / "compile_commands.json"
    if not database.exists():
        return f"{database} is missing: run scripts/build first"
    units = [
        (folder, entry)
        for entry in json.loads(database.read_text())
        if (folder := folder_of(entry)) and any(map(folder.is_relative_to, wanted))
    ]
    if not units:
        return f"no target is built from {' '.join(wanted)}"
    PASSES.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"])
    with ThreadPoolExecutor(JOBS) as pool:
        results = list(pool.map(lambda unit: check(unit[0], unit[1], version), units))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

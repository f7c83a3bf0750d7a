#!/usr/bin/env python3
"""Record what a true 1541 makes of commands that destroy or replace, for tests/dos.

usage: record_1541.py BREADBIN X64SC VICE_DATA FOLDER

FOLDER has `disk.d64.gz`, and `cases.jsonl` with the `steps` of each case: rows of BASIC, or else
commands. Each case gets the drive's `statuses`, and the `files` that VICE leaves on the disk.
"""

import argparse
import gzip
import json
import subprocess
import tempfile
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

CYCLES, FORMAT_CYCLES = 32_000_000, 120_000_000
BLOCK, SLOT, TRACKS, DIRECTORY = 256, 32, 35, (18, 1)
STATUSES = 0xC000


def chain(image: bytes, track: int, sector: int) -> Iterator[bytes]:
    seen = set()
    while 0 < track <= TRACKS and (track, sector) not in seen:
        seen.add((track, sector))
        before = sum(21 if n < 18 else 19 if n < 25 else 18 if n < 31 else 17 for n in range(1, track))
        block = image[(before + sector) * BLOCK :][:BLOCK]
        yield block
        track, sector = block[:2]


def files(image: bytes) -> list[str]:
    """Each one's name, type byte, and the CRC-32 of its contents."""
    slots = (block[at:][:SLOT] for block in chain(image, *DIRECTORY) for at in range(0, BLOCK, SLOT))
    found = []
    for slot in (slot for slot in slots if slot[2]):
        data = b"".join(block[2:] if block[0] else block[2 : block[1] + 1] for block in chain(image, *slot[3:5]))
        name = slot[5:21].rstrip(b"\xa0").decode("latin-1")
        found.append(f"{name} {slot[2]:02x} {zlib.crc32(data):08x}")
    return found


def listing(steps: list[str]) -> str:
    """Leaves the count of status numbers at STATUSES, and them after it. tests/dos/main.rs has the same."""
    rows = ['OPEN 15,8,15,"I"']
    for step in steps:
        rows += [step if step.startswith(("OPEN ", "CLOSE ")) else f'PRINT#15,"{step}"', "GOSUB 900"]
    rows.append(f"CLOSE 15:POKE {STATUSES},N:POKE 55294,0:END")
    note = f"900 INPUT#15,E,E$,T,S:POKE {STATUSES}+N+1,E:POKE {STATUSES}+N+2,T:N=N+2:RETURN\n"
    return "".join(f"{number} {row}\n" for number, row in enumerate(rows, 10)) + note


def record(args: argparse.Namespace, steps: list[str]) -> dict:
    with tempfile.TemporaryDirectory() as scratch:
        program, disk, commands, dump = (Path(scratch, name) for name in ("p.prg", "d.d64", "commands", "dump"))
        subprocess.run([args.binary, "convert", "-", program], input=listing(steps).encode(), check=True)
        disk.write_bytes(gzip.decompress((args.folder / "disk.d64.gz").read_bytes()))
        commands.write_text(f'trace store d7fe\ncommand 1 "bsave \\"{dump}\\" 0 {STATUSES:x} {STATUSES + 99:x}"\n')
        cycles = FORMAT_CYCLES if any(step.startswith("N") and "," in step for step in steps) else CYCLES
        vice = [
            args.x64sc,
            "-default",
            "+logcolorize",
            "-directory",
            args.data,
            "-warp",
            "+sound",
            "-limitcycles",
            cycles,
        ]
        vice += ["-drive8truedrive", "-drive8type", 1541, "-8", disk, "-moncommands", commands]
        vice += ["-autostartprgmode", 1, program]
        subprocess.run(list(map(str, vice)), capture_output=True, stdin=subprocess.DEVNULL)
        count, *numbers = dump.read_bytes() if dump.exists() else b"\0"
        return {"statuses": numbers[:count], "files": files(disk.read_bytes())}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ("binary", "x64sc", "data", "folder"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()

    path = args.folder / "cases.jsonl"
    cases = [json.loads(row) for row in path.read_text().splitlines()]
    with ThreadPoolExecutor(2) as pool:
        recorded = list(pool.map(lambda case: case | record(args, case["steps"]), cases))
    path.write_text("".join(json.dumps(case) + "\n" for case in recorded))


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Let `--machine auto` place real programs, and compare the built-in firmware with the ROMs on them.

usage: other_machines.py BREADBIN MACHINE FOLDER... [--roms DIR] [--least PCT] [-v]

Every .bas and .prg in the folders is taken to be written for MACHINE: c64, vic20 or pet. It is
placed if `auto` gives it such a machine, on which it does not run out of memory unless it does so
with the most memory too. With --roms, each is run on both firmwares, and must end in the same way
with the same screen and colours. Two kinds are counted apart, if they print the same as far as both
get: those at which the ROMs wait for a tape, and those at which they disagree with themselves when
the limit or the start moves by a little.
"""

import argparse
import json
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

KEYS, CYCLES, IDLE_SECONDS = r" 1\nY\n2\nN\n", 20_000_000, 3
# The built-in firmware's cycles are right to about this share.
SLACK = 0.01
TAPE, TIMING = "waits for a tape", "depends on timing"
LARGEST = {"c64": "c64", "vic20": "vic20+24k", "pet": "pet4032"}


@dataclass
class Run:
    machine: str
    end: str
    error: str
    screen: list[int]
    colours: list[int]
    printed: bytes = field(compare=False)


def run(binary: str, file: Path, machine: str, *flags: str, cycles: int = CYCLES) -> Run | None:
    """None if the file is refused."""
    limits = ["--max-cycles", str(cycles), "--idle", str(IDLE_SECONDS)]
    command = [binary, "run", str(file), "--headless", "--print", "json", "--force", "--keys", KEYS, *limits]
    done = subprocess.run([*command, "--machine", machine, *flags], capture_output=True, stdin=subprocess.DEVNULL)
    if not done.stdout:
        return None
    got = json.loads(done.stdout)
    error = "{message} in {line}".format(**got["error"]) if got["error"] else ""
    return Run(got["machine"], got["end"], error, got["screen_codes"], got["colours"], bytes(got["printed"]))


def misplacement(binary: str, file: Path, family: str) -> str | None:
    def lacks_memory(got: Run | None) -> bool:
        return got is None or got.error.startswith("OUT OF MEMORY")

    got = run(binary, file, "auto", "--no-roms")
    if got is None or not got.machine.startswith(family):
        return f"taken for a {got.machine}" if got else "refused"
    if lacks_memory(got) and not lacks_memory(run(binary, file, LARGEST[family], "--no-roms")):
        return f"out of memory on a {got.machine}"
    return None


def disagreement(binary: str, file: Path, family: str, roms: str) -> str | None:
    ours = run(binary, file, "auto", "--no-roms")
    if ours is None or not ours.machine.startswith(family):
        ours = run(binary, file, family, "--no-roms")
    if ours is None:
        return "refused"
    theirs = run(binary, file, ours.machine, "--roms", roms)
    if theirs is None or ours == theirs:
        return None if theirs else "refused on the ROMs"
    before_tape, waits, _ = theirs.printed.partition(b"\rPRESS PLAY ON TAPE")
    if waits and ours.printed.startswith(before_tape):
        return TAPE
    nearby = [run(binary, file, ours.machine, "--roms", roms, "--jiffies", "1")]
    for share in (1 - SLACK, 1 + SLACK):
        nearby.append(run(binary, file, ours.machine, "--roms", roms, cycles=round(CYCLES * share)))
    shorter, longer = sorted((ours.printed, theirs.printed), key=len)
    if longer.startswith(shorter) and any(other != theirs for other in nearby):
        return TIMING
    return "another " + next(name for name, value in vars(ours).items() if value != vars(theirs)[name])


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("binary")
    parser.add_argument("machine", choices=LARGEST)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--roms", help="compare the firmwares, not the placing")
    parser.add_argument("--least", type=float, default=95, help="least share that must pass, percent")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every failure")
    args = parser.parse_args()

    def check(file: Path) -> str | None:
        if args.roms:
            return disagreement(args.binary, file, args.machine, args.roms)
        return misplacement(args.binary, file, args.machine)

    files = sorted(f for folder in args.folders for f in folder.rglob("*") if f.suffix.lower() in (".bas", ".prg"))
    with ThreadPoolExecutor(2) as pool:
        faults = [(file, fault) for file, fault in zip(files, pool.map(check, files), strict=True) if fault]
    for file, fault in faults if args.verbose else faults[:5]:
        print(f"{file}: {fault}")
    passed, kinds = len(files) - len(faults), Counter(fault for _, fault in faults)
    apart = f"agree; {kinds[TIMING]} more depend on timing, and {kinds[TAPE]} wait for a tape"
    print(f"{passed}/{len(files)} " + (apart if args.roms else "are placed"))
    return 0 if files and passed * 100 >= args.least * (len(files) - kinds[TIMING] - kinds[TAPE]) else 1


if __name__ == "__main__":
    sys.exit(main())

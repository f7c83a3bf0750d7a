#!/usr/bin/env python3
"""Time breadbin beside its peers, as whole processes, and print the tables of docs/performance.md.

usage: peers.py BREADBIN [--cbmbasic PATH] [--x64sc PATH --roms DIR] [--runs N]

DIR holds Commodore's basic*, kernal* and chargen* images, which x64sc needs.
"""

import argparse
import json
import math
import re
import subprocess
import tempfile
import time
from pathlib import Path

WORKLOADS = Path(__file__).parent / "workloads"
BASIC = ["loops", "sieve", "mandelbrot", "functions", "strings"]
PAL_CLOCK_HZ = 985_248
# The cycles of one round with Commodore's ROMs, and what the workload prints.
REAL = {
    "loops": (50_211_378, "1499 1499"),
    "sieve": (219_022_279, "1899"),
    "mandelbrot": (403_636_931, "10255"),
    "functions": (96_116_687, "4218.47927"),
    "strings": (31_210_238, "AJVDBP ZPHBUU 857910"),
    "machine-code": (18_236_153, "50110"),
}


def fastest(commands, runs):
    """Each command's shortest time and its output. They take turns, so that all meet the same noise."""
    best = [(math.inf, "")] * len(commands)
    for _ in range(runs):
        for index, command in enumerate(commands):
            start = time.perf_counter()
            done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL)
            seconds = time.perf_counter() - start
            best[index] = min(best[index], (seconds, done.stdout.decode(errors="replace")))
    return best


def check(name, output):
    words = " ".join(re.findall(r"[A-Z0-9.]+", re.sub(r"\x1b\[\w*", " ", output)))
    if REAL[name][1] not in words:
        raise SystemExit(f"{name}: wrong result in {output!r}")


def cycles(breadbin, listing):
    command = [breadbin, "run", listing, "--headless", "--print", "json"]
    return json.loads(subprocess.run(command, capture_output=True).stdout)["cycles"]


def row(*cells):
    print("| " + " | ".join(cells) + " |")


def header(*cells):
    print()
    row(*cells)
    print("|---" * len(cells) + "|")


def count_cycles(args, scratch):
    header("Workload, one round", "With Commodore's ROMs", "breadbin", "Error")
    for name, (real, _) in REAL.items():
        listing = scratch / "once.bas"
        listing.write_text(re.sub(r"N=\d+", "N=1", (WORKLOADS / f"{name}.bas").read_text(), count=1))
        ours = cycles(args.breadbin, listing)
        row(name, f"{real:,}", f"{ours:,}", f"{ours / real - 1:+.2%}")


def race_cbmbasic(args):
    header("Workload", "breadbin", "cbmbasic", "Ratio", "Times a C64")
    ratios = []
    for name in BASIC:
        listing = WORKLOADS / f"{name}.bas"
        commands = [[args.breadbin, "run", listing, "--headless"], [args.cbmbasic, listing]]
        (ours, our_output), (theirs, their_output) = fastest(commands, args.runs)
        check(name, our_output)
        check(name, their_output)
        ratios.append(theirs / ours)
        speed = cycles(args.breadbin, listing) / PAL_CLOCK_HZ / ours
        row(name, f"{ours * 1000:.0f} ms", f"{theirs * 1000:.0f} ms", f"{ratios[-1]:.1f}", f"{speed:,.0f}")
    row("geometric mean", "", "", f"{math.prod(ratios) ** (1 / len(ratios)):.1f}", "")


def race_x64sc(args, scratch):
    listing, prg = WORKLOADS / "machine-code.bas", scratch / "machine-code.prg"
    subprocess.run([args.breadbin, "convert", listing, prg], check=True, capture_output=True)
    vice = [args.x64sc, "-default", "+logcolorize", "-warp", "-sounddev", "dummy", "-drive8type", "0"]
    vice += ["-directory", Path(args.x64sc).parent.parent / "data", "-autostartprgmode", "1"]
    for rom in ["basic", "kernal", "chargen"]:
        vice += [f"-{rom}", next(args.roms.glob(f"{rom}*"))]
    # It stops after as many cycles as the workload takes, of which its start takes under 1%.
    length = str(cycles(args.breadbin, listing))
    vice += ["-limitcycles", length, "-autostart", prg]
    run = [args.breadbin, "run", listing, "--headless"]
    # The debug cartridge may end a run at any moment, so a screenshot then has every frame drawn.
    rendering = ["--debug-cart", "--max-cycles", length, "--screenshot", scratch / "a.png", "--wav", scratch / "a.wav"]
    commands = {"headless": run, "every frame drawn, all sound made": run + rendering}
    *ours, (theirs, log) = fastest([*commands.values(), vice], max(1, args.runs // 3))
    if "cycle limit reached" not in log:
        raise SystemExit(f"x64sc has not run the workload:\n{log}")
    header("machine-code", "breadbin", "x64sc", "Ratio")
    for label, (seconds, output) in zip(commands, ours):
        check("machine-code", output)
        row(label, f"{seconds:.2f} s", f"{theirs:.1f} s", f"{theirs / seconds:.1f}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("breadbin")
    parser.add_argument("--cbmbasic")
    parser.add_argument("--x64sc")
    parser.add_argument("--roms", type=Path)
    parser.add_argument("--runs", type=int, default=7, help="how often to run each, for the shortest time")
    args = parser.parse_args()
    if args.x64sc and not args.roms:
        parser.error("--x64sc needs --roms")
    with tempfile.TemporaryDirectory() as scratch:
        count_cycles(args, Path(scratch))
        if args.cbmbasic:
            race_cbmbasic(args)
        if args.x64sc:
            race_x64sc(args, Path(scratch))


if __name__ == "__main__":
    main()

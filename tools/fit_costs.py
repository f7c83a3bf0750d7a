#!/usr/bin/env python3
"""Fit the costs in src/basic/costs.rs, or pet_costs.rs, to the cycles that Commodore's ROMs take.

usage: fit_costs.py ROMS PROGRAMS.jsonl... [--machine pet] [--shake PCT | --write]

Each row of PROGRAMS has a `program` and its `keys`; tests/differential writes such a file. A copy of
breadbin is built that takes its costs from the environment. Raising each cost in turn shows how often
a program pays it, and weighted least squares does the rest. Costs that always come together cannot be
told apart, so the fit moves each as little as it can. Every fourth program is kept back to judge it.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np

PROJECT = Path(__file__).resolve().parent.parent
BASIC = Path("src/basic")
COST = re.compile(r"^pub const (\w+): ([iu]32) = (-?\d+);", re.M)
MAX_CYCLES, RAISE = 20_000_000, 50
# How much moving a cost by its own size weighs, beside being out by 100% on one program.
RELUCTANCE = 0.01
ROUNDS = 10

LOOK_UP = """
pub fn look_up(index: usize) -> i32 {
    use std::sync::{LazyLock, Once};
    static COSTS: LazyLock<Vec<(i32, Once)>> = LazyLock::new(|| {
        let costs = std::env::var("BREADBIN_COSTS").unwrap();
        costs.split(',').map(|cost| (cost.parse().unwrap(), Once::new())).collect()
    });
    COSTS[index].1.call_once(|| eprintln!("pays {index}"));
    COSTS[index].0
}
"""


class Machine(NamedTuple):
    name: str
    module: str
    quiet: str
    """Monitor commands. With no interrupts and no bad lines, a run takes just the sum of its costs."""


MACHINES = {
    "c64": Machine("c64", "costs", "> dc0e 0\n> d011 b"),
    "pet": Machine("pet", "pet_costs", "> e813 3c"),
}


class Run(NamedTuple):
    cycles: int
    outcome: tuple
    paid: list[int]


class Sample(NamedTuple):
    counts: np.ndarray
    """How often each cost is paid."""
    ours: int
    theirs: int


def build(folder: Path, module: str, types: dict[str, str]) -> Path:
    def look_up(cost: re.Match[str]) -> str:
        return f"({module}::look_up({list(types).index(cost[1])}) as {types[cost[1]]})"

    for part in ("src", "roms-free", "programs", "benches", "tests"):
        shutil.copytree(PROJECT / part, folder / part)
    for part in ("Cargo.toml", "Cargo.lock"):
        shutil.copy(PROJECT / part, folder)
    for file in (folder / BASIC).rglob("*.rs"):
        if "float" not in file.parent.parts[-2:]:
            file.write_text(re.sub(rf"(?<!float::)\b{module}::([A-Z_]+)\b", look_up, file.read_text()))
    (folder / BASIC / f"{module}.rs").write_text(LOOK_UP)
    (folder / BASIC / "mod.rs").write_text("#![allow(unused_parens)]\n" + (PROJECT / BASIC / "mod.rs").read_text())
    target = PROJECT / "target"
    # Under another name, it can share the project's built dependencies.
    manifest = folder / "Cargo.toml"
    renamed = manifest.read_text().replace('[[bin]]\nname = "breadbin"', '[[bin]]\nname = "fit-costs"')
    # The workspace's other members have not been copied.
    manifest.write_text(re.sub(r"^members = .*", "", renamed, flags=re.M))
    subprocess.run(["cargo", "build", "--quiet", "--target-dir", target], cwd=folder, check=True)
    return target / "debug/fit-costs"


def run(binary: Path, machine: Machine, file: Path, keys: str, costs: np.ndarray, *flags: str | Path) -> Run | None:
    options = ["--headless", "--monitor", "--print", "json", "--max-cycles", str(MAX_CYCLES), f"--keys={keys}"]
    environment = os.environ | {"BREADBIN_COSTS": ",".join(map(str, costs))}
    command: list[str | Path] = [binary, "run", file, "--machine", machine.name, *options, *flags]
    done = subprocess.run(command, input=f"{machine.quiet}\nx\nq\n", env=environment, capture_output=True, text=True)
    result = json.loads(done.stdout.splitlines()[-1]) if done.returncode == 0 else None
    paid = [int(index) for index in re.findall(r"^pays (\d+)", done.stderr, re.M)]
    return result and Run(result["cycles"], (result["end"], result["printed"]), paid)


def measure(binary: Path, machine: Machine, roms: Path, row: dict, costs: np.ndarray) -> Sample | None:
    """None for a program whose course depends on the time, or on the firmware."""
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, "program.bas")
        file.write_text(row["program"], encoding="utf-8")
        ours = run(binary, machine, file, row["keys"], costs)
        theirs = run(binary, machine, file, row["keys"], costs, "--roms", roms)
        if not ours or not theirs or ours.outcome != theirs.outcome:
            return None
        counts = np.zeros(len(costs))
        for index in ours.paid:
            raised = run(binary, machine, file, row["keys"], costs + RAISE * (np.arange(len(costs)) == index))
            if not raised or raised.outcome != ours.outcome:
                return None
            counts[index] = (raised.cycles - ours.cycles) / RAISE
    return Sample(counts, ours.cycles, theirs.cycles)


def errors(samples: list[Sample], change: np.ndarray) -> np.ndarray:
    return np.array([(sample.ours + sample.counts @ change) / sample.theirs - 1 for sample in samples])


def fit(samples: list[Sample], costs: np.ndarray, least: np.ndarray) -> np.ndarray:
    """The change to each cost. Each round gives less weight to the programs that stay far out."""
    shares = np.array([sample.counts / sample.theirs for sample in samples])
    brakes, change = np.diag(RELUCTANCE / (abs(costs) + 1)), np.zeros(len(costs))
    wanted = -errors(samples, change)
    for _ in range(ROUNDS):
        left = np.abs(errors(samples, change))
        weights = 1 / np.hypot(1, left / (3 * np.median(left) + 1e-9))
        rows, goals = np.vstack([shares * weights[:, None], brakes]), np.append(wanted * weights, np.zeros(len(costs)))
        change = np.maximum(np.linalg.lstsq(rows, goals)[0], least - costs)
    return np.rint(change).astype(int)


def summary(samples: list[Sample], change: np.ndarray) -> str:
    median, high = np.percentile(100 * np.abs(errors(samples, change)), [50, 95])
    return f"median {median:.2f}%, 95th percentile {high:.2f}%"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("roms", type=Path)
    parser.add_argument("programs", nargs="+", type=Path)
    parser.add_argument("--machine", choices=MACHINES, default="c64")
    purpose = parser.add_mutually_exclusive_group()
    purpose.add_argument("--shake", type=float, default=0, help="start from costs that are out by up to this percent")
    purpose.add_argument("--write", action="store_true", help="put the fitted costs into their file")
    args = parser.parse_args()

    machine = MACHINES[args.machine]
    table = PROJECT / BASIC / f"{machine.module}.rs"
    source = table.read_text()
    names, types, present = zip(*((name, kind, int(cost)) for name, kind, cost in COST.findall(source)), strict=True)
    shaken = 1 + np.random.default_rng(64).uniform(-args.shake, args.shake, len(names)) / 100
    costs = np.rint(np.array(present) * shaken).astype(int)
    rows = [json.loads(row) for path in args.programs for row in path.read_text(encoding="utf-8").split("\n") if row]
    with tempfile.TemporaryDirectory() as folder:
        binary = build(Path(folder), machine.module, dict(zip(names, types, strict=True)))
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        samples = list(filter(None, pool.map(lambda row: measure(binary, machine, args.roms, row, costs), rows)))

    kept_back, fitted_on = samples[::4], [sample for at, sample in enumerate(samples) if at % 4]
    change = fit(fitted_on, costs, np.array([0 if kind == "u32" else -np.inf for kind in types]))
    fitted = dict(zip(names, costs + change, strict=True))
    for name, old in zip(names, present, strict=True):
        if fitted[name] != old:
            print(f"{name}: {old} -> {fitted[name]}")
    print(f"{len(samples)} of {len(rows)} programs used. On the {len(kept_back)} kept back:")
    print(f"before: {summary(kept_back, 0 * change)}\nfitted: {summary(kept_back, change)}")
    if args.write:
        table.write_text(COST.sub(lambda cost: f"pub const {cost[1]}: {cost[2]} = {fitted[cost[1]]};", source))


if __name__ == "__main__":
    main()

"""Prints the tables of docs/economy.md."""

import argparse

from benchmarks.economy import mechanisms, spam, strategies

PARTS = {"mechanisms": mechanisms.report, "strategies": strategies.report, "spam": spam.report}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--part", choices=list(PARTS), help="Run only this one.")
parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3])
options = parser.parse_args()
for name in [options.part] if options.part else PARTS:
    PARTS[name](options.seeds)

"""Builds the workloads from seeds, runs Renown and its peers in turns, and prints the ratios."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.speed import geo, records, reputation
from benchmarks.speed.corpus import PAPER_RATINGS, Corpus
from benchmarks.speed.timing import Targets

_SECTIONS = ("geo", "ones", "reputation", "records")
_QUICK_SHARE = 0.015


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small data, in about a minute")
    parser.add_argument("--only", action="append", choices=_SECTIONS)
    options = parser.parse_args()
    sections = options.only or (("geo", "reputation") if options.quick else _SECTIONS)
    share, calls = (_QUICK_SHARE, 200) if options.quick else (1, 2000)
    ratings, targets = round(PAPER_RATINGS * share), Targets()
    for section in sections:
        with tempfile.TemporaryDirectory(prefix="renown-bench-") as name:
            folder = Path(name)
            match section:
                case "geo" | "ones":
                    geo.Bench(Corpus(ratings, section == "ones"), calls, folder, targets).run()
                case "reputation":
                    reputation.run(max(share, 0.05), calls, folder / "data", targets)
                case "records":
                    records.run(ratings // 10, calls, folder, targets)
    targets.print()


if __name__ == "__main__":
    main()

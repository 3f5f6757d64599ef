"""Builds the workloads from seeds, runs Renown and its peers in turns, and prints the ratios."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.speed import everything, geo, records, reputation
from benchmarks.speed.corpus import PAPER_RATINGS, Corpus
from benchmarks.speed.timing import Targets

_SECTIONS = ("geo", "reputation", "everything", "ones", "records")
_QUICK_SHARE = 0.01


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small data, in about a minute")
    parser.add_argument("--only", action="append", choices=_SECTIONS)
    options = parser.parse_args()
    sections = set(options.only or (_SECTIONS[:2] if options.quick else _SECTIONS))
    share, calls = (_QUICK_SHARE, 200) if options.quick else (1, 2000)
    ratings, targets = round(PAPER_RATINGS * share), Targets()
    with tempfile.TemporaryDirectory(prefix="renown-bench-") as name, targets.printed_at_end():
        folder = Path(name)
        if "records" in sections:
            records.run(max(ratings // 10, 50_000), calls, folder, targets)
        if sections & {"geo", "everything"}:
            geo.Bench(Corpus(ratings), calls, folder, targets).run()
        if sections & {"reputation", "everything"}:
            reputation.run(max(share, 0.05), calls, folder / "data", targets)
        if "everything" in sections:
            everything.run(folder, ratings, round(1_000_000 * share), targets)
        if "ones" in sections:
            geo.Bench(Corpus(ratings, all_ones=True), calls, folder / "ones", targets).run()


if __name__ == "__main__":
    main()

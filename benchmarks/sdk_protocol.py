"""Check the default model's accuracy as an application meets it: through a real server.

    python -m benchmarks.sdk_protocol FILE

The CSV file has the columns worker, category, score (0 to 1) and time (Unix seconds). Workers whose
id has a CRC-32 divisible by 5 are the test set. The others are imported and the model is fitted.
Each test score is then predicted before it is recorded.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import timedelta
from operator import itemgetter
from pathlib import Path

from benchmarks.feedback_file import read_columns
from renown import Client, Feedback
from renown.testing import services
from reputation_service.model.evaluation import is_test_worker


def read(path: Path) -> Iterator[Feedback]:
    """In order of time, with a microsecond added per row to order equal times."""
    columns = itemgetter("time", "worker", "category", "score")(read_columns(path))
    rows = sorted(zip(*columns, strict=True), key=itemgetter(0))
    for place, (at, worker, category, score) in enumerate(rows):
        yield Feedback(worker, category, score, at + timedelta(microseconds=place))


def squared_errors(client: Client, test: list[Feedback]) -> Iterator[tuple[float, float]]:
    """The model's error and the running average's, for each score after a worker's first."""
    counts: Counter[str] = Counter()
    totals: dict[str, float] = defaultdict(float)
    for row in test:
        worker, score = row.worker, float(row.score)  # type: ignore[arg-type]
        if counts[worker]:
            quality = client.reputation.predict_quality(worker, row.category, at=row.at).quality
            yield (quality - score) ** 2, (totals[worker] / counts[worker] - score) ** 2
        client.reputation.record(worker, row.category, score, at=row.at)
        counts[worker] += 1
        totals[worker] += score


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    rows = list(read(parser.parse_args().file))
    with services("reputation", refit_after=0) as running:
        reputation = running.client.reputation
        reputation.import_feedback(row for row in rows if not is_test_worker(row.worker))
        reputation.refit()
        test = [row for row in rows if is_test_worker(row.worker)]
        errors = list(squared_errors(running.client, test))
    model, average = (sum(column) / len(errors) for column in zip(*errors, strict=True))
    print(f"Scores predicted: {len(errors):,}")
    print(f"Mean squared error: {model:.5f}, against {average:.5f} for the running average")
    print(f"Fall in error: {1 - model / average:.1%}")


if __name__ == "__main__":
    main()

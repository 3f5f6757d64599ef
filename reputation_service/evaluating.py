"""An evaluation, as a worker process runs it."""

from reputation_service.fitting import needing_data
from reputation_service.model import evaluation
from reputation_service.store import histories, markets
from service_kit.storage.connection import Store


def evaluate(
    store: Store, name: str, settings: evaluation.EvaluationSettings
) -> evaluation.Evaluation:
    with store.snapshot() as reader:
        market = markets.get(reader, name)
        feedback = histories.of_market(reader, market)
    held_out = [key for worker, key in feedback.keys.items() if evaluation.is_test_worker(worker)]
    with needing_data():
        return evaluation.evaluate(feedback.table, settings, held_out, market.scale)

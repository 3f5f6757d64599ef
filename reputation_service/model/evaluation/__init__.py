"""Every method against the usual averages, on held-out feedback.

- `settings`, `results`: what is asked and what is found.
- `baselines`: the running, Bayesian and moving averages.
- `metrics`: errors, ordering and calibration.
- `run`: the split, and the evaluation itself.
"""

from reputation_service.model.evaluation.results import Evaluation
from reputation_service.model.evaluation.run import evaluate, is_test_worker
from reputation_service.model.evaluation.settings import EvaluationSettings

__all__ = ["Evaluation", "EvaluationSettings", "evaluate", "is_test_worker"]

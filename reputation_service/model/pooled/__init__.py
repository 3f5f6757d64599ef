"""The default method: a Gaussian posterior of skill, corrected by a logit on the next score.

In the order that a score passes through them:

- `evidence`: how much the score counts, given its weight and its rater.
- `hierarchy`, `clustering`: the tree of categories, from their paths or from the data.
- `skills`, `skill_fitting`: how skills vary between workers and carry between categories.
- `history`, `state`: running sums of a worker's scores, and the form in which they are cached.
- `features`, `logit`, `interval`: from those sums to a prediction and its bounds.
- `model`, `explanation`, `fitting`: the `Model` that joins them, and how it is made.
"""

from reputation_service.model.pooled.fitting import PooledSettings, fit, prior_model
from reputation_service.model.pooled.model import METHOD, PooledModel, load

__all__ = ["METHOD", "PooledModel", "PooledSettings", "fit", "load", "prior_model"]

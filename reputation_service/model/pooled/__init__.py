"""The default method: a Gaussian posterior of skill, corrected by a logit on the next score.

In the order that a score passes through them:

- `evidence`: how much the score counts, given its weight and its rater.
- `clustering`: groups for flat categories, from the data.
- `skills`: how skills vary and carry between categories; `moments` and `loadings` estimate it.
- `reader`, `history`, `state`: running sums of a worker's scores, and how they are cached.
- `features`, `logit`, `interval`: from those sums to a prediction and its bounds.
- `model`, `influence`: the `Model` that joins them, and its account of a prediction.

`fitting` makes a model, through the modules whose names end in `_fitting`.
"""

from reputation_service.model.pooled.fitting import fit, prior_model
from reputation_service.model.pooled.model import METHOD, PooledModel, load

__all__ = ["METHOD", "PooledModel", "fit", "load", "prior_model"]

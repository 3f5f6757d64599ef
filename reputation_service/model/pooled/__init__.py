"""The default method: a hierarchical logit on the next score, pooled across categories."""

from reputation_service.model.pooled.model import METHOD, PooledSettings, fit, load, prior_model

__all__ = ["METHOD", "PooledSettings", "fit", "load", "prior_model"]

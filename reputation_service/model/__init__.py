"""Reputation models: mathematics, with no storage or transport in it.

- `table`: feedback in columns, which every model reads.
- `interface`: the `Model` protocol and what it returns.
- `pooled`: the default method, and the model that serves before any fit.
- `paper`: the binomial and multinomial methods of Kokkodis and Ipeirotis.
- `methods`: every method by name.
- `evaluation`: methods against baselines, on a market's own feedback.
- `validation`: held-out scores, to report a fit and to compare two models.
- `simulation`: seeded markets whose truth is known.

The methods share `hierarchy`, `sequences`, `explanation`, `percentiles`, `summaries` and `storage`.
"""

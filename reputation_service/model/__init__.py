"""Reputation models, in numpy and scipy alone.

- `table`: feedback in columns, which every model reads.
- `interface`: the `Model` protocol and what it returns.
- `pooled`: the default method, and the model that serves before any fit.
- `paper`: the binomial and multinomial methods of Kokkodis and Ipeirotis.
- `validation`: held-out scores, to report a fit and to compare two models.
- `simulation`: seeded markets whose truth is known.
"""

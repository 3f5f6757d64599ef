"""The binomial and multinomial methods of Kokkodis and Ipeirotis (WSDM 2013).

- `settings`: θ, K, η, the priors and the rest.
- `posterior`: Beta and Dirichlet posteriors (sections 3.1 and 3.3), and the baselines (4.3).
- `transitions`, `tree`: the transition matrix, and the hierarchy made from it (3.4 and 6.2).
- `panel`, `equations`: Equation 1 on panel data, and the model choice of Figure 3.
- `interval`, `model`, `fitting`: bounds, the `Model` that joins it all, and how it is made.
- `synthetic`: the dense and sparse generators (5.1).
"""

from reputation_service.model.paper.fitting import fit
from reputation_service.model.paper.model import PaperModel, load
from reputation_service.model.paper.posterior import baseline
from reputation_service.model.paper.settings import PaperSettings, SettingError

__all__ = ["PaperModel", "PaperSettings", "SettingError", "baseline", "fit", "load"]

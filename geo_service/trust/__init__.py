"""Good judgement earns weight: the link to the reputation service, and what it learns."""

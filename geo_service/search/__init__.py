"""The query path: views derived from the ledger, and ranking over them."""

"""The record: markets, their feedback and their models. All of the service's SQL is here."""

"""Benchmarks that run Renown beside its peers."""

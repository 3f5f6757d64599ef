"""Simulated users and attackers against the real services: `python -m benchmarks.economy`."""

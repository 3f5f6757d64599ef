"""The geo service: local recommendations on a global budget."""

"""A service's record: one transactional database, on SQLite or PostgreSQL."""

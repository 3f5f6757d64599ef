"""Sample data, and a tour of both services on it."""

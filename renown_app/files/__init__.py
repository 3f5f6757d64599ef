"""Rows from the files that people have, and to files that they can use."""

"""What both servers need, written once."""

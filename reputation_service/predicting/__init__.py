"""From the record to predictions, through what is kept in memory."""

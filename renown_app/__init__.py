"""The `renown` command, file reading, the demo and the web page."""

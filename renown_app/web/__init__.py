"""The HTTP/JSON gateway and the web page."""

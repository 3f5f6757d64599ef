"""One spelling for each web page."""

from ada_url import normalize_url

from renown.wire import invalid
from service_kit import checks

MAX_URL_LENGTH = 2048


def normalise(url: str) -> str:
    """The URL as a browser reads it, less tracking parameters and any fragment but a route."""
    if not checks.text("url", url, MAX_URL_LENGTH):
        raise checks.missing("url")
    try:
        href = normalize_url(url)
    except ValueError:
        href = ""
    if not href.startswith(("https://", "http://")):
        raise invalid("url", url, "an http or https URL, such as https://example.org/")
    # Once normalised, the first "#" and the first "?" before it can only be delimiters.
    rest, _, fragment = href.partition("#")
    page, _, query = rest.partition("?")
    if "@" in page and "@" in page.split("/", 3)[2]:
        raise invalid("url", "…@…", "free of a user name and password, which all would see")
    if query := "&".join([p for p in query.split("&") if not p.lower().startswith("utm_")]):
        page += f"?{query}"
    if fragment.startswith(("/", "!")):
        page += f"#{fragment}"
    return checks.text("url", page, MAX_URL_LENGTH)

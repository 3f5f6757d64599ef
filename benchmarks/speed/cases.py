"""A call of every RPC, as an application or an operator would make it."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from benchmarks.speed.corpus import RADIUS_KM, centres
from renown import Box, Client, Feedback, Rating
from renown.calls import Call

Case = tuple[str, Callable[[int], Call[Any]]]
"""A remark, and the call to make on each turn."""

TURNS = 15
SPOT = (-48.9, -123.4)  # In the ocean, far from any city.
_SHANGHAI = (31.2, 121.5)


class _Describing:
    """A service whose methods return their call instead of making it."""

    def __init__(self, service: object) -> None:
        self._service = service

    def __getattr__(self, name: str) -> Callable[..., Call[Any]]:
        return partial(getattr(type(self._service), name), self._service)


def geo_cases(client: Client) -> Iterator[Case]:
    g, places = _Describing(client.geo), centres("busy", 2 * TURNS + 1, seed=9)
    users = [f"u{n}" for n in range(200)]
    yesterday = datetime.now(UTC) - timedelta(days=1)

    def around(method: str, radius_km: float = RADIUS_KM, **options: Any) -> Callable[[int], Any]:
        return lambda n: getattr(g, method)(*places[n], radius_km, **options)

    def url(n: int) -> str:
        return f"https://everything.example/{n}"

    yield "", lambda n: g.rate(f"e{n}", url(n), *places[n], 5, tag="c1/t1")
    yield "", lambda n: g.follow("e0", users[n])
    yield "1 km", around("query", 1)
    yield "48 km", around("query")
    yield "5,000 km", around("query", 5000)
    yield "a channel", around("query", channel="c1")
    yield "200 users", around("query", users=users)
    yield "friends", around("query", friends_of="e0")
    yield "a time window and a least score", around("query", since=yesterday, min_score=5)
    yield "by distance", around("query", order="distance")
    yield "trusted", around("query", trusted=True)
    yield "1,000 items", around("query", limit=1000)
    yield "a box of 2°", lambda n: g.query(box=_box_at(*places[n]))
    token = None
    for _ in range(10):
        token = client.geo.query(*_SHANGHAI, 2000, limit=1000, page_token=token).next_page_token
    yield "2,000 km, after 10,000 items", lambda n: g.query(*_SHANGHAI, 2000, page_token=token)
    yield "all the tied pages at one spot", lambda n: g.query(*SPOT, 1)
    for method in ("recent", "trending", "channels"):
        yield "", around(method)
    yield "", lambda n: g.contributors(*places[n])
    yield "", lambda n: g.click(url(n), *places[n], viewer="v")
    for method in ("account", "statement", "bookmarks", "friends"):
        yield "", lambda n, method=method: getattr(g, method)(users[n])  # type: ignore[misc]
    for method in ("standings", "bonuses", "statistics", "channel_sessions", "hidden_pages"):
        yield "", lambda n, method=method: getattr(g, method)()  # type: ignore[misc]
    yield "1,000 areas", lambda n: g.coverage(limit=1000)
    yield "1,000 rows", lambda n: g.export_ratings(limit=1000)
    yield "1,000 rows", lambda n: g.import_ratings([Rating(url(n), *places[n])] * 1000)
    yield "", lambda n: g.pay_bonuses(close_current=True)
    yield "", lambda n: g.unfollow("e0", users[n])
    yield "", lambda n: g.grant(users[n], 5)
    yield "", lambda n: g.retitle_page(url(n), "Another title")
    yield "", lambda n: g.hide_page(url(n))
    yield "", lambda n: g.restore_page(url(n))
    yield "all of a user's", lambda n: g.void_ratings(user=users[n])
    yield "", lambda n: g.erase_user(users[n])


def _box_at(lat: float, lon: float) -> Box:
    return Box(lat - 1, max(lon - 1, -180), lat + 1, min(lon + 1, 180))


def reputation_cases(client: Client) -> Iterator[Case]:
    r, category = _Describing(client.reputation), "tech/web"

    def workers(n: int) -> list[str]:
        return [f"w{n * 400 + k}" for k in range(1000)]

    def scores(n: int) -> list[Feedback]:
        return [Feedback(worker, category, n / 100) for worker in workers(n)]

    yield "", lambda n: r.record(f"w{n}", category, 0.5, id=f"e{n}")
    yield "1,000", lambda n: r.record_many(scores(n))
    yield "1,000 rows", lambda n: r.import_feedback(scores(n))
    yield "", lambda n: r.predict_quality(f"w{n}", category)
    yield "explained", lambda n: r.predict_quality(f"w{n}", category, explain=True)
    yield (
        "explained, the longest history",
        lambda n: r.predict_quality("long", category, explain=True),
    )
    yield "1,000", lambda n: r.predict_many([(worker, category) for worker in workers(n)])
    yield "1,000", lambda n: r.rank(category, workers(n))
    yield "", lambda n: r.profile(f"w{n}")
    yield "", lambda n: r.list_feedback(f"w{n}")
    yield "1,000 rows", lambda n: r.export_feedback()
    for method in ("list_workers", "list_models", "model", "market", "list_markets"):
        yield "", lambda n, method=method: getattr(r, method)()  # type: ignore[misc]
    yield "", lambda n: r.declare_market(f"m{n}", low=1, high=5)
    yield "", lambda n: r.roll_back(1)
    yield "", lambda n: r.delete_feedback(f"e{n}")
    yield "", lambda n: r.erase_worker(f"w{n}")
    yield "", lambda n: r.refit()
    yield "all methods", lambda n: r.evaluate()

import random
from collections import defaultdict
from datetime import timedelta

import numpy as np
import pytest
from test_query import haversine_km

from geo_service.search import finder
from renown import Box, Rating, errors
from support import every

A, B, C = (f"https://example.org/{name}" for name in "abc")
TAGS = ["food", "food/pizza", "food/pizza/deep", "food/tea", "foodtrucks", "art/street"]
USERS = ["ana", "ben", "cy", "dee"]


def urls(items):
    return [item.url for item in items]


@pytest.fixture
def world(rig):
    """Ratings on a coarse grid across the antimeridian, so that ties and edges are common."""
    rng = random.Random(4)
    ratings = [
        Rating(
            f"https://example.org/{rng.randrange(60)}",
            rng.randrange(-4, 5) / 2,
            rng.choice([178, 179, 179.5, 180, -180, -179.5, -178.5]),
            tag=rng.choice(TAGS),
            bid=rng.choice([-2, 1, 1, 2, 3]),
            user=rng.choice(USERS),
            at=rig.clock.now - timedelta(days=rng.randrange(-1, 10)),
        )
        for _ in range(300)
    ]
    rig.geo.import_ratings(ratings)
    rig.geo.follow("ana", "ben")
    rig.geo.follow("ana", "cy")
    return ratings


def random_place(rng):
    place = {"lat": 0.3, "lon": 179.4, "channel": rng.choice([None, None, "food", "food/pizza"])}
    place["friends_of"] = rng.choice([None, None, "ana"])
    if rng.random() < 0.5:
        return place | {"radius_km": rng.choice([90, 200, 900])}
    west, east = rng.choice([(179, -179.5), (178, 180), (-180, -179), (-180, 180), (179.5, 179)])
    return place | {"box": Box(-1, west, rng.choice([-1, 1.5]), east)}


def matching(ratings, lat, lon, channel, friends_of, radius_km=None, box=None):
    """By URL, each matching rating with its distance."""
    found = defaultdict(list)
    for r in ratings:
        km = round(haversine_km(lat, lon, r.lat, r.lon), 6)
        if box:
            width = box.east - box.west + 360 * (box.west > box.east)
            inside = box.south <= r.lat <= box.north and (r.lon - box.west) % 360 <= width
        else:
            inside = km <= radius_km
        in_channel = not channel or f"{r.tag}/".startswith(f"{channel}/")
        if inside and in_channel and (not friends_of or r.user in ("ben", "cy")):
            found[r.url].append((km, r))
    return found


def test_every_mix_of_filters_and_orders_pages_exactly(rig, world, monkeypatch):
    rng, seen = random.Random(1), 0
    for turn in range(40):
        monkeypatch.setattr(finder, "_MATCHES_AT_A_TIME", 60 if turn % 4 == 0 else 10**6)
        place = random_place(rng)
        since, until = (rng.choice([None, rig.clock.now - timedelta(days=d)]) for d in (6, 2))
        floor, order = rng.choice([None, 0, 3]), rng.choice(["score", "distance"])
        users, excluded = rng.choice([None, ["ben", "dee"]]), urls(rng.sample(world, turn % 3))
        counted = [
            r
            for r in world
            if (not since or r.at >= since)
            and (not until or r.at < until)
            and (not users or r.user in users)
            and r.url not in excluded
        ]
        expected = [
            (-score, min(km for km, _ in bids), url)
            for url, bids in matching(counted, **place).items()
            if (score := sum(r.bid for _, r in bids)) >= (-999 if floor is None else floor)
        ]
        expected.sort(key=None if order == "score" else lambda page: (page[1], page[0], page[2]))
        filters = {"since": since, "until": until, "min_score": floor, "users": users}
        filters |= {"exclude_urls": excluded, "order": order, "trusted": turn % 2 == 0}
        found = every(rig.geo.query, **place, **filters, limit=rng.choice([7, 100]))
        assert [(-i.score, round(i.distance_km, 6), i.url) for i in found] == expected
        seen += len(found)
    assert seen > 400


def test_recent_trending_and_the_menu_agree_with_the_ratings(rig, world):
    rng, now = random.Random(2), rig.clock.now
    for _ in range(8):
        place = random_place(rng)
        pages = matching(world, **place)
        recent = sorted(
            (now - max(backed), min(km for km, _ in bids), url)
            for url, bids in pages.items()
            if (backed := [r.at for _, r in bids if r.bid > 0])
        )
        found = every(rig.geo.recent, **place, limit=9)
        assert [(now - p.rated_at, round(p.distance_km, 6), p.url) for p in found] == recent

        week = matching([r for r in world if 0 <= (now - r.at).days <= 7], **place)
        trending = sorted(
            (-faded / 1000, min(km for km, _ in bids), url)
            for url, bids in week.items()
            if (faded := sum(r.bid * round(1000 / 2 ** (now - r.at).days) for _, r in bids)) > 0
        )
        found = every(rig.geo.trending, **place, limit=9)
        assert [(-i.weighted_score, round(i.distance_km, 6), i.url) for i in found] == trending

        depth, menu = len(place["channel"].split("/")) + 1 if place["channel"] else 1, {}
        for _, r in sum(pages.values(), []):  # noqa: RUF017
            if r.tag != place["channel"]:
                menu.setdefault("/".join(r.tag.split("/")[:depth]), []).append(r)
        expected = sorted(
            (-len(set(urls(rs))), name, len(rs), sum(r.bid for r in rs))
            for name, rs in menu.items()
        )
        found = every(rig.geo.channels, **place, limit=1)
        assert [(-c.pages, c.channel, c.ratings, c.score) for c in found] == expected


def test_later_pages_of_trending_keep_the_first_ones_clock(sqlite_rig):
    geo = sqlite_rig.geo
    geo.rate("ana", A, 1, 1, 8)
    geo.rate("ana", B, 1, 1, 4)
    first = geo.trending(1, 1, 5, limit=1)
    sqlite_rig.clock.advance(days=1)
    rest = geo.trending(1, 1, 5, page_token=first.next_page_token)
    assert [(i.url, i.weighted_score) for i in [*first, *rest]] == [(A, 8), (B, 4)]


def test_a_box_alone_measures_from_its_middle(sqlite_rig):
    sqlite_rig.geo.rate("ana", A, 0, -180, 1)
    (item,) = sqlite_rig.geo.query(box=Box(-1, 179, 1, -179))
    assert item.distance_km == pytest.approx(0, abs=1e-6)


def test_bad_filters_name_their_field(sqlite_rig):
    now, circle = sqlite_rig.clock.now, {"lat": 1, "lon": 1, "radius_km": 1}
    for field, question in [
        ("radius_km", {"lat": 1, "lon": 1}),
        ("box", circle | {"box": Box(0, 0, 1, 1)}),
        ("box", {"box": (0, 0, 1, 1)}),
        ("north", {"box": Box(2, 0, 1, 1)}),
        ("east", {"box": Box(0, 0, 1, float("nan"))}),
        ("lon", {"box": Box(0, 0, 1, 1), "lat": 1}),
        ("until", circle | {"since": now, "until": now - timedelta(1)}),
        ("order", circle | {"order": "title"}),
        ("exclude_urls", circle | {"exclude_urls": [A] * 1001}),
        ("exclude_urls[1].url", circle | {"exclude_urls": [A, "nonsense"]}),
    ]:
        with pytest.raises(errors.InvalidArgument) as refusal:
            sqlite_rig.geo.query(**question)
        assert refusal.value.field == field


def test_contributors_are_credited_with_all_bids_on_their_pages(rig):
    geo = rig.geo
    geo.import_ratings([Rating(C, 1, 1, tag="art", bid=40), Rating(A + "x", 1, 1, bid=9)])
    geo.rate("ben", B, 1, 1, -1, tag="food")
    geo.rate("cy", A, 1.1, 1, 5, tag="food/pizza")
    geo.rate("ben", A, 1, 1, 20)
    geo.rate("cy", B, 1, 1, 3)
    geo.rate("ben", C, 1, 1, 1)
    geo.rate("dee", A, 50, 50, 90)

    def board(*point, **options):
        return [
            (c.user, c.score, c.pages) for c in every(geo.contributors, *point, **options, limit=1)
        ]

    assert board(1, 1) == [("ben", 41, 1), ("cy", 27, 2)]
    assert board(1, 1, channel="food/pizza") == [("cy", 25, 1)]
    assert board(1, 1, channel="none") == board(-50, 9) == []


def test_a_filter_of_the_wrong_type_is_refused_and_never_dropped(sqlite_rig):
    wrong = {"box": np.array([0, 0, 1, 1]), "friends_of": 0, "since": 0, "until": ""}
    for name, value in wrong.items():
        with pytest.raises(errors.InvalidArgument, match=f"{name} must be"):
            sqlite_rig.geo.query(0, 0, 5, **{name: value})

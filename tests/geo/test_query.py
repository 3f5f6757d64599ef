import math
import random

import pygeohash
import pytest
from hypothesis import given
from hypothesis import strategies as st

from geo_service.search import finder, hits
from renown import Rating, errors
from renown.geo.areas import area_of
from support import every

TAGS = [None, "food", "food/pizza", "food/pizza/deep", "foodtrucks", "food-x", "art/street"]
USERS = ["ana", "ben", "cy", "007"]
ANCHORS = [
    (0, 0),
    (90, 0),
    (-90, 45),
    (0, 180),
    (12, -180),
    (45, 1.40625),
    (88.6, 179),
    (48.8, 2.3),
]


def haversine_km(lat1, lon1, lat2, lon2):
    lat1, lon1, lat2, lon2 = map(math.radians, (lat1, lon1, lat2, lon2))
    half = math.sin((lat2 - lat1) / 2) ** 2
    half += math.cos(lat1) * math.cos(lat2) * math.sin((lon2 - lon1) / 2) ** 2
    return 2 * 6371.0088 * math.asin(min(1, math.sqrt(half)))


def near(rng, spread):
    lat, lon = rng.choice(ANCHORS)
    if rng.random() < 0.15:
        return lat, lon
    lat = max(-90, min(90, lat + rng.gauss(0, spread)))
    return lat, (lon + rng.gauss(0, spread) + 180) % 360 - 180


def brute_force(ratings, lat, lon, radius_km, channel=None, users=None):
    """(url, score, distance, the tags that its nearest ratings have), best first."""
    first_tags, by_url = {}, {}
    for r in ratings:
        if r.tag:
            first_tags.setdefault(r.url, r.tag)
        tag = r.tag or first_tags.get(r.url, "")
        km = round(haversine_km(lat, lon, r.lat, r.lon), 6)
        in_channel = not channel or f"{tag}/".startswith(f"{channel}/")
        if km <= radius_km and in_channel and (not users or r.user in users):
            by_url.setdefault(r.url, []).append((km, tag, r.bid))
    found = []
    for url, bids in by_url.items():
        km = min(bids)[0]
        found.append((url, sum(b[2] for b in bids), km, {b[1] for b in bids if b[0] == km}))
    return sorted(found, key=lambda page: (-page[1], page[2], page[0]))


def random_ratings(rng, count):
    return [
        Rating(
            f"https://example.org/{int(rng.paretovariate(0.3)) % 300}",
            *near(rng, rng.choice([0.05, 1, 20])),
            tag=rng.choice(TAGS),
            bid=rng.choice([1, 1, 1, 2, 5, -1, -3]),
            user=rng.choice(USERS),
        )
        for _ in range(count)
    ]


@pytest.mark.parametrize("seed", range(2))
def test_query_agrees_with_brute_force(rig, seed, monkeypatch):
    if seed:  # Small enough that areas are evicted, and that wide queries go in shares.
        rig.configure(cache_mb=1)
        monkeypatch.setattr(finder, "_MATCHES_AT_A_TIME", 300)
    monkeypatch.setattr(hits, "_WORTH_THINNING", 0)
    rig.configure(opening_budget=10_000)
    rng = random.Random(seed)
    ratings = random_ratings(rng, 900)
    rig.geo.import_ratings(ratings)
    for _ in range(60):
        for vote in random_ratings(rng, 2):
            rig.geo.rate(vote.user, vote.url, vote.lat, vote.lon, vote.bid, tag=vote.tag)
            ratings.append(vote)
        lat, lon = near(rng, 1)
        question = {
            "lat": lat,
            "lon": lon,
            "radius_km": rng.choice([0, 8, 48, 200, 200, 1500, 9000, 50_000]),
            "channel": rng.choice([None, None, "food", "food/pizza", "foo", "art"]),
            "users": rng.choice([None, None, ["ana"], ["007", "ben", "nobody"], ["7"]]),
        }
        expected = brute_force(ratings, **question)
        items = every(rig.geo.query, limit=max(len(expected) // 3, 1), **question)
        assert [(i.url, i.score) for i in items] == [page[:2] for page in expected], question
        for item, (_, _, km, tags) in zip(items, expected, strict=True):
            assert item.distance_km == pytest.approx(km, abs=1e-3)
            assert haversine_km(lat, lon, item.lat, item.lon) == pytest.approx(km, abs=1e-3)
            assert item.tag in tags
    rig.stop()
    assert rig.audit("geo") == []


@pytest.mark.parametrize(
    ("centre", "radius_km", "point", "distance_km"),
    [
        ((0, 179.5), 200, (0, -179.5), 111.195),
        ((90, 0), 100, (89.9, 100), 11.12),
        ((90, 0), 100, (89.9, -100), 11.12),
        ((19.13, 72.8), 50_000, (38.13, -78.45), 12_975.7),
        ((10, 20), 20_016, (-10, -160), 20_015.1),
        ((48.8566, 2.3522), 0, (48.8566, 2.3522), 0),
        ((90, 0), 0, (90, 180), 0),
        ((0, 180), 0, (0, -180), 0),
    ],
)
def test_hard_places(sqlite_rig, centre, radius_km, point, distance_km):
    sqlite_rig.geo.rate("ana", "https://example.org/", *point, bid=1)
    (item,) = sqlite_rig.geo.query(*centre, radius_km)
    assert (item.lat, item.lon) == point
    assert item.distance_km == pytest.approx(distance_km, rel=1e-4)


@given(st.floats(-90, 90), st.floats(-180, 180))
def test_an_area_is_a_geohash(lat, lon):
    assert area_of(lat, lon) == pygeohash.encode(lat, lon, 3)


@pytest.mark.parametrize(("count", "limit"), [(5, 2), (1500, 290)])
def test_tied_pages_appear_once_each_in_url_order(rig, count, limit):
    urls = [f"https://example.org/{n}" for n in range(count)]
    rig.geo.import_ratings(Rating(url, 10, 10) for url in urls[count // 2 :])
    rig.geo.import_ratings(Rating(url, 10, 10) for url in urls[: count // 2])
    items = every(rig.geo.query, limit=limit, lat=10.01, lon=10, radius_km=5)
    assert [item.url for item in items] == sorted(urls)


def test_votes_between_pages_neither_repeat_nor_skip(rig):
    rig.geo.import_ratings(Rating(f"https://example.org/{n}", 1, 1, bid=n) for n in (1, 2, 3, 4))
    first = rig.geo.query(1, 1, 1, limit=2)
    rig.geo.rate("ana", "https://example.org/1", 1, 1, bid=50)
    rig.geo.rate("ana", "https://example.org/4", 1, 1, bid=-4)
    second = rig.geo.query(1, 1, 1, limit=2, page_token=first.next_page_token)
    assert [item.score for item in [*first, *second]] == [4, 3, 2, 1]
    assert [item.score for item in rig.geo.query(1, 1, 1)] == [51, 3, 2, 0]


def test_a_page_token_is_bound_to_its_query(sqlite_rig):
    geo = sqlite_rig.geo
    geo.import_ratings(Rating(f"https://example.org/{n}", 1, 1) for n in range(60))
    page = geo.query(1, 1, 1)
    assert len(page) == 50
    for question in [(1, 1, 2, page.next_page_token), (1, 1, 1, "nonsense")]:
        with pytest.raises(errors.InvalidArgument, match="page_token"):
            geo.query(*question[:3], page_token=question[3])


@pytest.mark.parametrize(
    "bad",
    [
        {"lat": math.nan},
        {"lon": None},
        {"radius_km": -1},
        {"radius_km": math.inf},
        {"radius_km": None},
        {"limit": 0},
        {"limit": 1001},
        {"users": "ana"},
        {"users": ["u"] * 10_001},
        {"channel": "a/" * 17},
    ],
    ids=lambda bad: next(iter(bad)),
)
def test_a_bad_query_names_its_field(sqlite_rig, bad):
    with pytest.raises(errors.InvalidArgument) as refusal:
        sqlite_rig.geo.query(**{"lat": 0, "lon": 0, "radius_km": 1} | bad)
    assert [refusal.value.field] == list(bad)


@pytest.mark.parametrize("limit", [1, 10, 50, 200])
def test_a_crowded_place_keeps_pages_that_only_their_sums_lift(sqlite_rig, limit):
    rng = random.Random(limit)
    pages = [n if rng.random() < 0.9 else rng.randrange(3000) for n in range(6000)]
    ratings = [
        Rating(f"https://example.org/{n}", rng.gauss(0, 0.1), rng.gauss(0, 0.1), bid=bid)
        for n, bid in zip(pages, rng.choices([-9, 1, 5, 8, 9], k=len(pages)), strict=True)
    ]
    sqlite_rig.geo.import_ratings(ratings)
    for radius_km in (12, 20, 100):
        whole = sqlite_rig.geo.query(0, 0, radius_km, limit=limit, min_score=-(10**6))
        assert list(sqlite_rig.geo.query(0, 0, radius_km, limit=limit)) == list(whole)
        assert len(whole) == limit

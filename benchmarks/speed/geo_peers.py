"""The other ways to answer a geo query, each tuned. All return the rows that Query does."""

import csv
import math
import sqlite3
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

import psycopg

from geo_service import inputs
from geo_service.search.sphere import EARTH_RADIUS_KM, Circle
from renown.geo.areas import area_of
from renown.geo.v1 import geo_pb2 as pb
from service_kit.access import Caller

Item = tuple[Any, ...]
"""A URL, title, tag, latitude, longitude, distance and score."""

POSTGRES_TUNING = (
    "shared_buffers=4GB",
    "effective_cache_size=12GB",
    "work_mem=128MB",
    "maintenance_work_mem=1GB",
    "max_wal_size=16GB",
    "random_page_cost=1.1",
    "jit=off",
    "max_parallel_workers_per_gather=0",
)
LIMIT = 50

_LOAD = """
CREATE TABLE pages AS
    SELECT row_number() OVER () AS id, url, min(title) AS title FROM raw GROUP BY url;
CREATE TABLE ratings AS
    SELECT *, (row_number() OVER ())::int AS id FROM (
        SELECT floor(lat * 10)::int AS band, lon, lat, cosd(lat) * cosd(lon) AS x,
            cosd(lat) * sind(lon) AS y, sind(lat) AS z, pages.id AS page, bid, tag, username
        FROM raw JOIN pages USING (url) ORDER BY 1, 2
    ) AS sorted;
CREATE SEQUENCE rating_ids START 10000000;
ALTER TABLE ratings ADD PRIMARY KEY (id), ALTER id SET DEFAULT nextval('rating_ids');
DROP TABLE raw;
ALTER TABLE pages ADD PRIMARY KEY (id);
CREATE UNIQUE INDEX ON pages (url);
CREATE INDEX ON ratings (band, lon) INCLUDE (x, y, z, page, bid, id);
CREATE SEQUENCE page_ids START 1000000000;
CREATE TABLE accounts (username text PRIMARY KEY, budget bigint NOT NULL);
CREATE TABLE requests (id text PRIMARY KEY);
"""

# An index-only scan and one aggregate. The nearest rating's id rides in the low bits of the least
# distance, so that titles, tags and places are joined to the winners alone, by primary key.
_BTREE = """
SELECT url, title, tag, lat, lon, 2 * %(earth)s * asin(sqrt((nearest >> 24) / %(scale)s) / 2), score
FROM (
    SELECT page, sum(bid) AS score, min((chord * %(scale)s)::bigint << 24 | id) AS nearest FROM (
        SELECT id, page, bid, (x - %(x)s) * (x - %(x)s) + (y - %(y)s) * (y - %(y)s)
            + (z - %(z)s) * (z - %(z)s) AS chord
        FROM ratings WHERE band = ANY(%(bands)s::int[]) AND lon BETWEEN %(west)s AND %(east)s
    ) AS near WHERE chord <= %(chord)s GROUP BY page ORDER BY score DESC, nearest LIMIT 50
) AS best JOIN pages p ON p.id = best.page JOIN ratings r ON r.id = (nearest & 16777215)::int
ORDER BY score DESC, nearest
"""

_POSTGIS = """
SELECT url, title, '', 0.0, 0.0, metres / 1000, score FROM (
    SELECT page, sum(bid) AS score, min(ST_Distance(place, centre, false)) AS metres
    FROM places, geography(ST_Point(%(lon)s, %(lat)s, 4326)) AS centre
    WHERE ST_DWithin(place, centre, %(metres)s, false)
    GROUP BY page ORDER BY score DESC, metres LIMIT 50
) AS best JOIN pages ON id = page ORDER BY score DESC, metres, url
"""

_RATE = """
WITH request AS (INSERT INTO requests VALUES (%(id)s) ON CONFLICT DO NOTHING RETURNING id),
debit AS (
    INSERT INTO accounts SELECT %(user)s, 100 - abs(%(bid)s) FROM request
    ON CONFLICT (username) DO UPDATE SET budget = accounts.budget - abs(%(bid)s)
    WHERE accounts.budget > abs(%(bid)s) RETURNING budget
), page AS (
    INSERT INTO pages SELECT nextval('page_ids'), %(url)s, %(title)s FROM debit
    ON CONFLICT (url) DO UPDATE SET title = coalesce(pages.title, excluded.title) RETURNING id
), rating AS (
    INSERT INTO ratings SELECT floor(%(lat)s * 10), %(lon)s, %(lat)s, cosd(%(lat)s) * cosd(%(lon)s),
        cosd(%(lat)s) * sind(%(lon)s), sind(%(lat)s), id, %(bid)s, %(tag)s, %(user)s FROM page
) SELECT budget FROM debit
"""


def _bounds(lat: float, lon: float, radius_km: float) -> dict[str, Any]:
    angle = radius_km / EARTH_RADIUS_KM
    reach = math.degrees(angle)
    spread = math.degrees(math.asin(math.sin(angle) / math.cos(math.radians(lat))))
    crosses = abs(lon) + spread > 180
    across = math.cos(math.radians(lat))
    return {
        "south": lat - reach,
        "north": lat + reach,
        "west": -180.0 if crosses else lon - spread,
        "east": 180.0 if crosses else lon + spread,
        "x": across * math.cos(math.radians(lon)),
        "y": across * math.sin(math.radians(lon)),
        "z": math.sin(math.radians(lat)),
        "chord": (2 * math.sin(angle / 2)) ** 2,
        "earth": EARTH_RADIUS_KM,
    }


class Postgres:
    """A covering B-tree on (0.1° latitude band, longitude), with unit vectors; and PostGIS."""

    def __init__(self, url: str) -> None:
        self._url, self._local = url, threading.local()

    @property
    def _db(self) -> psycopg.Connection:
        if not hasattr(self._local, "db"):
            self._local.db = psycopg.connect(self._url, autocommit=True, prepare_threshold=0)
            self._local.db.execute("SET plan_cache_mode = force_generic_plan")
        db: psycopg.Connection = self._local.db
        return db

    def load(self, corpus: Path) -> None:
        self._db.execute(
            """CREATE UNLOGGED TABLE raw (url text COLLATE "C", title text, lat float8, lon float8,
                bid int, tag text, username text)"""
        )
        with (
            self._db.cursor().copy("COPY raw FROM STDIN (FORMAT csv, HEADER)") as copy,
            corpus.open("rb") as file,
        ):
            while block := file.read(2**20):
                copy.write(block)
        self._db.execute(_LOAD, prepare=False)
        self._db.execute("VACUUM ANALYZE")

    def load_postgis(self) -> bool:
        if not self._db.execute(
            "SELECT FROM pg_available_extensions WHERE name = 'postgis'"
        ).rowcount:
            return False
        self._db.execute(
            """CREATE EXTENSION postgis;
            CREATE TABLE places AS SELECT geography(ST_Point(lon, lat, 4326)) AS place, page, bid
                FROM ratings ORDER BY ST_Point(lon, lat);
            CREATE INDEX ON places USING gist (place)""",
            prepare=False,
        )
        self._db.execute("VACUUM ANALYZE places")
        return True

    def settle(self) -> None:
        """Puts everything in memory, and leaves nothing to write in the background."""
        self._db.execute("CREATE EXTENSION pg_prewarm")
        self._db.execute(
            """SELECT pg_prewarm(oid) FROM pg_class
            WHERE relnamespace = 'public'::regnamespace AND relkind IN ('r', 'i')"""
        )
        self._db.execute("CHECKPOINT")

    def query(self, lat: float, lon: float, radius_km: float) -> list[Item]:
        bounds = _bounds(lat, lon, radius_km)
        bands = range(math.floor(bounds["south"] * 10), math.floor(bounds["north"] * 10) + 1)
        bounds |= {"bands": list(bands), "scale": 2**38 / bounds["chord"]}
        return self._db.execute(_BTREE, bounds, binary=True).fetchall()

    def query_postgis(self, lat: float, lon: float, radius_km: float) -> list[Item]:
        question = {"lat": lat, "lon": lon, "metres": radius_km * 1000}
        return self._db.execute(_POSTGIS, question).fetchall()

    def rate(self, vote: dict[str, Any]) -> int:
        ((budget,),) = self._db.execute(_RATE, vote).fetchall()
        return int(budget)


class PostgresHandlers:
    """The peer behind Renown's own gRPC server, with Renown's own checks."""

    def __init__(self, postgres: Postgres) -> None:
        self._postgres = postgres

    def query(self, request: pb.QueryRequest, caller: Caller) -> pb.QueryResponse:
        response = pb.QueryResponse()
        add = response.items.add
        rows = self._postgres.query(*inputs.point(request), request.radius_km)
        for url, title, tag, lat, lon, km, score in rows:
            add(url=url, title=title, tag=tag, lat=lat, lon=lon, distance_km=km, score=score)
        return response

    def rate(self, request: pb.RateRequest, caller: Caller) -> pb.RateResponse:
        vote = inputs.vote(request)._asdict() | {"id": request.request_id}
        return pb.RateResponse(budget=self._postgres.rate(vote))


@contextmanager
def postgres_handlers(url: str, *_: object) -> Iterator[PostgresHandlers]:
    yield PostgresHandlers(Postgres(url))


class _IdleHandlers:
    def rate(self, request: pb.RateRequest, caller: Caller) -> pb.RateResponse:
        return pb.RateResponse()


@contextmanager
def idle_handlers(*_: object) -> Iterator[_IdleHandlers]:
    """What gRPC and the SDK allow any contender."""
    yield _IdleHandlers()


class SqlShards:
    """The paper's design: a SQLite file for each area, a GROUP BY in each, and the sums merged."""

    _SUMS = """
        SELECT url, title, tag, lat, lon, MIN(chord), SUM(bid) FROM (
            SELECT *, (x - :x) * (x - :x) + (y - :y) * (y - :y) + (z - :z) * (z - :z) AS chord
            FROM ratings WHERE lat BETWEEN :south AND :north AND lon BETWEEN :west AND :east
        ) WHERE chord <= :chord GROUP BY url"""

    def __init__(self, folder: Path, corpus: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._open = lru_cache(800)(lambda area: sqlite3.connect(folder / area))
        by_area: dict[str, list[str]] = defaultdict(list)
        with corpus.open() as file:
            next(file)
            for line in file:
                _, _, lat, lon, _ = line.split(",", 4)
                by_area[area_of(float(lat), float(lon))].append(line)
        self._areas = dict.fromkeys(by_area)
        for area, lines in by_area.items():
            self._write(area, lines)

    def query(self, lat: float, lon: float, radius_km: float) -> list[Item]:
        bounds, pages = _bounds(lat, lon, radius_km), dict[str, Item]()
        for area in Circle(lat, lon, radius_km).areas(self._areas):
            for page in self._open(area).execute(self._SUMS, bounds):
                if other := pages.get(page[0]):
                    page = (*min(page, other, key=lambda p: p[5])[:6], page[6] + other[6])
                pages[page[0]] = page
        return sorted(pages.values(), key=lambda page: (-page[6], page[5], page[0]))[:LIMIT]

    def _write(self, area: str, lines: list[str]) -> None:
        rows = []
        for place, (url, title, north, east, bid, tag, _) in enumerate(csv.reader(lines)):
            lat, lon = math.radians(float(north)), math.radians(float(east))
            point = math.cos(lat) * math.cos(lon), math.cos(lat) * math.sin(lon), math.sin(lat)
            rows.append((float(north), place, float(east), *point, int(bid), url, title, tag))
        with closing(sqlite3.connect(self._folder / area)) as db, db:
            db.execute("PRAGMA synchronous = OFF")
            db.execute(
                "CREATE TABLE ratings (lat, place, lon, x, y, z, bid, url, title, tag, "
                "PRIMARY KEY (lat, place)) WITHOUT ROWID"
            )
            db.executemany("INSERT INTO ratings VALUES (?,?,?,?,?,?,?,?,?,?)", sorted(rows))

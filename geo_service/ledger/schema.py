"""The ledger's tables."""

from service_kit.storage.connection import Reader
from service_kit.storage.names import Names
from service_kit.storage.schema import FOUNDATION, Migration

USERS = Names("users")
TAGS = Names("tags", "path")

INDEXED_PARTS = "user_id IS NOT NULL AND bid > 0", "user_id IS NULL OR bid < 0"
"""Each rating meets one of these, and is in its index by area and page."""

_ECONOMY = """
CREATE TABLE users (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
CREATE TABLE tags (id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE);

-- title_from and tag_from are the origins of the ratings that gave the page its title and tag.
CREATE TABLE pages (
    id INTEGER PRIMARY KEY,
    url TEXT NOT NULL UNIQUE,
    title TEXT,
    title_from INTEGER,
    tag_id INTEGER,
    tag_from INTEGER,
    import_id INTEGER
);
-- The pages whose title is not the one that they were made with, and when it last changed.
CREATE TABLE retitled (page_id INTEGER PRIMARY KEY, position INTEGER NOT NULL);
CREATE INDEX retitled_by_position ON retitled (position);
CREATE TABLE hidden (page_id INTEGER PRIMARY KEY);

-- A budget is always the sum of its account's entries.
CREATE TABLE accounts (
    user_id INTEGER PRIMARY KEY,
    budget INTEGER NOT NULL CHECK (budget >= 0),
    -- The running total of allowances, as of the last that was booked here.
    allowances INTEGER NOT NULL
);
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    amount INTEGER NOT NULL,
    budget INTEGER NOT NULL,
    time_us INTEGER NOT NULL,
    -- The rating of a bid, or the bonus of a bonus.
    cause_id INTEGER
);
CREATE INDEX entries_by_user ON entries (user_id, id);

CREATE TABLE ratings (
    id INTEGER PRIMARY KEY,
    -- The id of its first version: a row corrected by a later import keeps its seniority.
    origin INTEGER NOT NULL,
    area TEXT NOT NULL,
    lat REAL NOT NULL,
    lon REAL NOT NULL,
    page_id INTEGER NOT NULL,
    bid INTEGER NOT NULL CHECK (bid <> 0),
    tag_id INTEGER,
    user_id INTEGER,
    time_us INTEGER NOT NULL,
    -- NULL for an imported rating.
    period_id INTEGER
);
CREATE INDEX ratings_by_period ON ratings (period_id, area) WHERE period_id IS NOT NULL;
CREATE INDEX backers ON ratings (area, page_id, origin) WHERE user_id IS NOT NULL AND bid > 0;
CREATE INDEX other_ratings ON ratings (area, page_id) WHERE user_id IS NULL OR bid < 0;

-- An index of ratings by user. As a table it can be filled in its own order by a large import,
-- which would otherwise rewrite most of its pages in every transaction.
CREATE TABLE user_ratings (
    user_id INTEGER NOT NULL,
    rating_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, rating_id)
) WITHOUT ROWID;

CREATE TABLE voids (rating_id INTEGER PRIMARY KEY);
CREATE TABLE notes (rating_id INTEGER PRIMARY KEY, note TEXT NOT NULL);

-- What each commit did to each area: it added a run of ratings or, with no run, changed others.
CREATE TABLE changes (
    area TEXT NOT NULL,
    position INTEGER NOT NULL,
    token INTEGER NOT NULL,
    first_rating INTEGER,
    last_rating INTEGER
);
CREATE INDEX changes_by_position ON changes (position);
CREATE INDEX changes_by_area ON changes (area, position);
CREATE INDEX rewrites ON changes (area, position) WHERE first_rating IS NULL;

-- Every version of every imported row. The last one is current.
CREATE TABLE imported (
    key TEXT NOT NULL,
    rating_id INTEGER NOT NULL,
    digest TEXT NOT NULL,
    PRIMARY KEY (key, rating_id)
) WITHOUT ROWID;

-- Imports that are being copied in, or were abandoned. An import's id is its first rating's.
CREATE TABLE pending_imports (
    id INTEGER PRIMARY KEY,
    last INTEGER NOT NULL,
    abandoned INTEGER NOT NULL
);

CREATE VIEW published AS SELECT * FROM ratings r
WHERE NOT EXISTS (SELECT 1 FROM pending_imports i WHERE r.id BETWEEN i.id AND i.last);
CREATE VIEW standing AS SELECT * FROM published r
WHERE NOT EXISTS (SELECT 1 FROM voids WHERE rating_id = r.id);
CREATE VIEW shown AS SELECT * FROM standing r
WHERE NOT EXISTS (SELECT 1 FROM hidden h WHERE h.page_id = r.page_id);

CREATE TABLE periods (
    id INTEGER PRIMARY KEY,
    ends_us INTEGER NOT NULL UNIQUE,
    cell_length INTEGER NOT NULL,
    allowances INTEGER NOT NULL,
    paid INTEGER NOT NULL DEFAULT 0,
    -- Whether the reputation service has heard of it.
    reported INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX unpaid_periods ON periods (ends_us) WHERE paid = 0;
CREATE INDEX unreported_periods ON periods (id) WHERE reported = 0;
CREATE TABLE bonuses (
    id INTEGER PRIMARY KEY,
    period_id INTEGER NOT NULL,
    area TEXT NOT NULL,
    page_id INTEGER NOT NULL,
    user_id INTEGER NOT NULL,
    amount INTEGER NOT NULL CHECK (amount > 0),
    score INTEGER NOT NULL,
    UNIQUE (period_id, area)
);
"""

_PEOPLE = """
CREATE TABLE follows (
    user_id INTEGER NOT NULL,
    friend_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, friend_id)
) WITHOUT ROWID;
CREATE INDEX followers ON follows (friend_id);

CREATE TABLE pseudonym_key (secret TEXT NOT NULL);
CREATE TABLE tombstones (
    pseudonym TEXT PRIMARY KEY,
    had_account INTEGER NOT NULL,
    -- The position of the erasure, until it has reached the reputation service.
    unreported_since INTEGER
) WITHOUT ROWID;
CREATE INDEX unreported_erasures ON tombstones (pseudonym) WHERE unreported_since IS NOT NULL;

-- At most one row: the weights of trusted ranking, as arrays.
CREATE TABLE trust (version TEXT NOT NULL, arrays BLOB NOT NULL);
"""

_MEASURES = """
-- At most one row: the last position whose ratings the tables below have counted.
CREATE TABLE counted_to (position INTEGER NOT NULL);
CREATE TABLE coverage (
    area TEXT PRIMARY KEY,
    ratings INTEGER NOT NULL DEFAULT 0,
    clicks INTEGER NOT NULL DEFAULT 0
) WITHOUT ROWID;
CREATE TABLE page_usage (
    page_id INTEGER PRIMARY KEY,
    ratings INTEGER NOT NULL,
    clicks INTEGER NOT NULL
);
-- How many pages have each pair of counts that the rating-to-click ratio takes in.
CREATE TABLE ratios (
    ratings INTEGER NOT NULL,
    clicks INTEGER NOT NULL,
    pages INTEGER NOT NULL,
    PRIMARY KEY (ratings, clicks)
) WITHOUT ROWID;

-- A viewer is a pseudonym.
CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    viewer TEXT NOT NULL,
    time_us INTEGER NOT NULL,
    act INTEGER NOT NULL,
    channel TEXT NOT NULL
);
CREATE TABLE sessions (
    viewer TEXT NOT NULL,
    goal INTEGER NOT NULL,
    channel TEXT NOT NULL,
    queries INTEGER NOT NULL,
    last_us INTEGER NOT NULL,
    PRIMARY KEY (viewer, goal)
) WITHOUT ROWID;
CREATE TABLE session_totals (
    channel TEXT NOT NULL,
    goal INTEGER NOT NULL,
    sessions INTEGER NOT NULL,
    successes INTEGER NOT NULL,
    queries INTEGER NOT NULL,
    PRIMARY KEY (channel, goal)
) WITHOUT ROWID;
"""

MIGRATIONS = (Migration("first ledger", FOUNDATION + _ECONOMY + _PEOPLE + _MEASURES),)


def names_of(reader: Reader, user_ids: list[int]) -> dict[int, str]:
    return dict(reader.rows("SELECT id, name FROM users WHERE id IN ?", user_ids))

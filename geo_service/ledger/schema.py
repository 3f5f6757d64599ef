"""The ledger's tables."""

from service_kit.storage.names import Names
from service_kit.storage.schema import FOUNDATION, Migration

USERS = Names("users")
TAGS = Names("tags", "path")

_FIRST = """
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

-- A budget is always the sum of its account's entries.
CREATE TABLE accounts (user_id INTEGER PRIMARY KEY, budget INTEGER NOT NULL CHECK (budget >= 0));
CREATE TABLE entries (
    id INTEGER PRIMARY KEY,
    user_id INTEGER NOT NULL,
    kind TEXT NOT NULL,
    amount INTEGER NOT NULL,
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
CREATE INDEX ratings_by_period ON ratings (period_id) WHERE period_id IS NOT NULL;
CREATE INDEX backers ON ratings (area, page_id, origin) WHERE user_id IS NOT NULL AND bid > 0;

-- An index of ratings by user. As a table it can be filled in its own order by a large import,
-- which would otherwise rewrite most of its pages in every transaction.
CREATE TABLE user_ratings (
    user_id INTEGER NOT NULL,
    rating_id INTEGER NOT NULL,
    PRIMARY KEY (user_id, rating_id)
) WITHOUT ROWID;

CREATE TABLE voids (rating_id INTEGER PRIMARY KEY);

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
    last_rating INTEGER NOT NULL,
    abandoned INTEGER NOT NULL DEFAULT 0
);

-- The ratings that count.
CREATE VIEW standing AS SELECT * FROM ratings r
WHERE NOT EXISTS (SELECT 1 FROM voids WHERE rating_id = r.id)
AND NOT EXISTS (SELECT 1 FROM pending_imports i WHERE r.id BETWEEN i.id AND i.last_rating);

CREATE TABLE periods (id INTEGER PRIMARY KEY, ends_us INTEGER NOT NULL, paid INTEGER NOT NULL);
CREATE INDEX unpaid_periods ON periods (id) WHERE paid = 0;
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

MIGRATIONS = (Migration("first ledger", FOUNDATION + _FIRST),)

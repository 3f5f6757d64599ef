"""The record's tables."""

from service_kit.pending import Filled
from service_kit.storage.names import Names
from service_kit.storage.schema import FOUNDATION, Migration

PEOPLE = Names("people")
"""Workers and raters alike."""

TABLES_WITH_NAMES = ("people", "rosters", "given_ids")
FILLED_BY_IMPORTS = (
    Filled("feedback_keys", "key", "number"),
    Filled("given_ids", "number", "number"),
    Filled("feedback", "worker_id", "number"),
)

_FIRST = """
CREATE TABLE markets (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    low REAL NOT NULL,
    high REAL NOT NULL CHECK (high > low),
    feedback_count INTEGER NOT NULL DEFAULT 0,
    live_version INTEGER NOT NULL DEFAULT 0,
    -- Rows ever added, changed or deleted, and that figure when a model was last chosen.
    edits INTEGER NOT NULL DEFAULT 0,
    edits_considered INTEGER NOT NULL DEFAULT 0
);

CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE);
-- Who has had feedback in each market, so that listing them passes no rater and no other market.
CREATE TABLE rosters (
    market_id INTEGER NOT NULL,
    name TEXT NOT NULL,
    worker_id INTEGER NOT NULL,
    PRIMARY KEY (market_id, name)
) WITHOUT ROWID;
CREATE TABLE categories (
    id INTEGER PRIMARY KEY,
    market_id INTEGER NOT NULL,
    path TEXT NOT NULL,
    UNIQUE (market_id, path)
);

-- A worker's rows lie together. A correction deletes a row and adds one with a new number.
-- No index leads with the market: until it has statistics, PostgreSQL would take a market for a
-- few rows, and read all of it to find one.
CREATE TABLE feedback (
    market_id INTEGER NOT NULL,
    worker_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    -- The number of its first version, which orders rows of equal time.
    arrival INTEGER NOT NULL,
    category_id INTEGER NOT NULL,
    score REAL NOT NULL,
    time_us INTEGER NOT NULL,
    weight REAL NOT NULL CHECK (weight > 0),
    rater_id INTEGER,
    -- Its identity: a digest of its id or, where it came with none, of its values.
    key TEXT NOT NULL,
    PRIMARY KEY (worker_id, market_id, number)
) WITHOUT ROWID;
CREATE INDEX feedback_by_rater ON feedback (rater_id, market_id) WHERE rater_id IS NOT NULL;

-- An index of feedback by key. As a table it can be filled in its own order by a large import.
CREATE TABLE feedback_keys (
    market_id INTEGER NOT NULL,
    key TEXT NOT NULL,
    number INTEGER NOT NULL,
    worker_id INTEGER NOT NULL,
    PRIMARY KEY (key, market_id, number)
) WITHOUT ROWID;

-- Callers' ids may hold names, so they are kept apart for erasure to rewrite.
CREATE TABLE given_ids (number INTEGER PRIMARY KEY, id TEXT NOT NULL);

CREATE TABLE pending_imports (
    id INTEGER PRIMARY KEY,
    last INTEGER NOT NULL,
    abandoned INTEGER NOT NULL
);

-- The feedback that counts.
CREATE VIEW standing AS SELECT * FROM feedback f
WHERE NOT EXISTS (SELECT 1 FROM pending_imports i WHERE f.number BETWEEN i.id AND i.last);

-- What recent commits did, for caches to follow: added the row with this key to a worker's
-- history; or with no key, changed that history; or with no worker, changed anything in the market.
CREATE TABLE changes (
    position INTEGER NOT NULL,
    market_id INTEGER NOT NULL,
    worker_id INTEGER,
    key TEXT
);
CREATE INDEX changes_by_position ON changes (position);

CREATE TABLE models (
    market_id INTEGER NOT NULL,
    version INTEGER NOT NULL,
    automatic INTEGER NOT NULL,
    promoted INTEGER NOT NULL,
    fitted_us INTEGER NOT NULL,
    -- JSON: how it was fitted, to what, and how it validated.
    summary TEXT NOT NULL,
    format INTEGER NOT NULL,
    -- An .npz archive, without pickles.
    content BLOB NOT NULL,
    PRIMARY KEY (market_id, version)
);
"""

MIGRATIONS = (Migration("first feedback", FOUNDATION + _FIRST),)

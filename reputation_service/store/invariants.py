"""What must never be so of the record. Each query finds the rows of which it is."""

_SAME_ROW = "k.market_id = f.market_id AND k.worker_id = f.worker_id AND k.number = f.number"
_PENDING = "SELECT 1 FROM pending_imports i WHERE number BETWEEN i.id AND i.last"

BREACHES = {
    "markets whose count of feedback is wrong": """SELECT name FROM markets m
        WHERE feedback_count <> (SELECT COUNT(*) FROM standing WHERE market_id = m.id)""",
    "markets whose live model is missing": """SELECT name FROM markets m WHERE live_version > 0
        AND NOT EXISTS (SELECT 1 FROM models WHERE market_id = m.id AND version = live_version)""",
    "feedback that is off its market's scale, or in no market": """SELECT number FROM standing f
        WHERE NOT EXISTS (
            SELECT 1 FROM markets WHERE id = f.market_id AND f.score BETWEEN low AND high
        )""",
    "feedback whose worker, rater or category is missing": """SELECT number FROM standing f
        WHERE NOT EXISTS (SELECT 1 FROM people WHERE id = f.worker_id)
        OR rater_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM people WHERE id = f.rater_id)
        OR NOT EXISTS (
            SELECT 1 FROM categories WHERE id = f.category_id AND market_id = f.market_id
        )""",
    "feedback whose worker is not on its market's roster": """SELECT number FROM standing f
        JOIN people p ON p.id = f.worker_id WHERE NOT EXISTS (
            SELECT 1 FROM rosters WHERE (market_id, name, worker_id) = (f.market_id, p.name, p.id)
        )""",
    "feedback that cannot be found by its id": f"""SELECT number FROM standing f
        WHERE NOT EXISTS (SELECT 1 FROM feedback_keys k WHERE k.key = f.key AND {_SAME_ROW})""",
    "feedback that shares an id": """SELECT MAX(number) FROM standing
        GROUP BY market_id, key HAVING COUNT(*) > 1""",
    "keys that outlived their feedback": f"""SELECT number FROM feedback_keys k
        WHERE NOT EXISTS (SELECT 1 FROM feedback f WHERE {_SAME_ROW})
        AND NOT EXISTS ({_PENDING})""",
    "ids that outlived their feedback": """SELECT number FROM given_ids
        EXCEPT SELECT number FROM feedback""",
}

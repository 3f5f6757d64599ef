"""What must never be true of a ledger. Each query lists the ids of the rows of which it is."""

BREACHES = {
    "accounts whose budget is not the sum of their entries": """
        SELECT user_id FROM (
            SELECT user_id, amount FROM entries UNION ALL SELECT user_id, -budget FROM accounts
        ) AS sides GROUP BY user_id HAVING SUM(amount) <> 0""",
    "accounts not opened exactly once": """
        SELECT user_id FROM entries GROUP BY user_id
        HAVING SUM(CASE WHEN kind = 'opening' THEN 1 ELSE 0 END) <> 1""",
    "votes not paid for exactly once by their user": """
        SELECT id FROM (
            SELECT cause_id AS id, user_id, amount FROM entries WHERE kind = 'bid' UNION ALL
            SELECT id, user_id, ABS(bid) FROM ratings WHERE period_id IS NOT NULL
        ) AS sides GROUP BY id, user_id HAVING SUM(amount) <> 0 OR COUNT(*) <> 2""",
    "bonuses not credited exactly once": """
        SELECT id FROM (
            SELECT cause_id AS id, user_id, amount FROM entries WHERE kind = 'bonus' UNION ALL
            SELECT id, user_id, -amount FROM bonuses
        ) AS sides GROUP BY id, user_id HAVING SUM(amount) <> 0 OR COUNT(*) <> 2""",
    "bonuses for a period that is not settled": """
        SELECT b.id FROM bonuses b
        WHERE NOT EXISTS (SELECT 1 FROM periods WHERE id = b.period_id AND paid = 1)""",
    "ratings with no page": """
        SELECT r.id FROM standing r WHERE NOT EXISTS (SELECT 1 FROM pages WHERE id = r.page_id)""",
    "areas whose log does not cover their ratings": """
        SELECT area FROM (
            SELECT area, last_rating - first_rating + 1 AS count FROM changes
            WHERE first_rating IS NOT NULL UNION ALL
            SELECT area, -COUNT(*) FROM ratings r WHERE NOT EXISTS
                (SELECT 1 FROM pending_imports i WHERE r.id BETWEEN i.id AND i.last_rating)
            GROUP BY area
        ) AS sides GROUP BY area HAVING SUM(count) <> 0""",
}

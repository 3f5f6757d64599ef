"""What must never be true of a ledger. Each query lists the ids of the rows of which it is."""

BREACHES = {
    "accounts whose budget is not the sum of their entries": """
        SELECT user_id FROM (
            SELECT user_id, amount FROM entries UNION ALL SELECT user_id, -budget FROM accounts
        ) AS sides GROUP BY user_id HAVING SUM(amount) <> 0""",
    "entries whose running budget is wrong": """
        SELECT id FROM (
            SELECT id, budget, SUM(amount) OVER (PARTITION BY user_id ORDER BY id) AS total
            FROM entries
        ) AS running WHERE budget <> total""",
    "accounts paid more allowance than the periods gave": """
        SELECT a.user_id FROM accounts a
        WHERE a.allowances > (SELECT MAX(allowances) FROM periods) OR a.allowances < (
            SELECT SUM(amount) FROM entries WHERE user_id = a.user_id AND kind = 'allowance')""",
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
    "voids of no rating": """
        SELECT rating_id FROM voids
        WHERE NOT EXISTS (SELECT 1 FROM published WHERE id = rating_id)""",
    "ratings that an erased user left standing or with a note": """
        SELECT r.id FROM ratings r
        WHERE user_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM users WHERE id = r.user_id)
        AND (EXISTS (SELECT 1 FROM standing WHERE id = r.id)
            OR EXISTS (SELECT 1 FROM notes WHERE rating_id = r.id))""",
    "users who follow an erased user, or are erased and follow": """
        SELECT user_id FROM follows f WHERE NOT EXISTS (SELECT 1 FROM users WHERE id = f.user_id)
        OR NOT EXISTS (SELECT 1 FROM users WHERE id = f.friend_id)""",
    "areas whose coverage is miscounted": """
        SELECT area FROM (
            SELECT area, ratings AS count FROM coverage UNION ALL
            SELECT area, last_rating - first_rating + 1 FROM changes WHERE first_rating IS NOT NULL
            AND position > COALESCE((SELECT position FROM counted_to), 0) UNION ALL
            SELECT area, -COUNT(*) FROM standing GROUP BY area
        ) AS sides GROUP BY area HAVING SUM(count) <> 0""",
    "areas whose log does not cover their ratings": """
        SELECT area FROM (
            SELECT area, last_rating - first_rating + 1 AS count FROM changes
            WHERE first_rating IS NOT NULL UNION ALL
            SELECT area, -COUNT(*) FROM published GROUP BY area
        ) AS sides GROUP BY area HAVING SUM(count) <> 0""",
}

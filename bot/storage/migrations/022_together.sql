-- Of a Five that has closed, the place of the puzzle that most players missed. The next post shows it.
ALTER TABLE challenges ADD COLUMN hardest INTEGER;
-- 1 if the post went out as words alone, which its edits must then keep.
ALTER TABLE challenges ADD COLUMN in_words INTEGER NOT NULL DEFAULT 0;

-- 1 while the player holds a spare day, which keeps their streak through one missed daily.
ALTER TABLE members ADD COLUMN spare INTEGER NOT NULL DEFAULT 0;
CREATE INDEX members_with_a_spare ON members (server_id, streak_number) WHERE spare = 1;
-- A streak has ended if the daily after it ran its full time, up to when the bot was last running.
UPDATE members SET spare = 1 WHERE streak >= 7 AND NOT EXISTS (
    SELECT 1 FROM challenges c
    WHERE c.server_id = members.server_id AND c.number > members.streak_number AND (
        c.number > members.streak_number + 1
        OR c.shortened = 0 AND c.closes_at <= (SELECT max(seen_at) FROM processes)
    )
);

-- How many players of the world's Five have ended each puzzle, and solved it. Like `tallies`, the
-- counts are spread over stripes.
CREATE TABLE puzzle_tallies (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    place        INTEGER NOT NULL,
    stripe       INTEGER NOT NULL,
    ended        INTEGER NOT NULL,
    solved       INTEGER NOT NULL,
    PRIMARY KEY (challenge_id, place, stripe)
) STRICT;

INSERT INTO puzzle_tallies
SELECT challenge_id, place, (user_id >> 22) % 64, count(*),
       sum(CASE WHEN substr(marks, place + 1, 1) = '+' THEN 1 ELSE 0 END)
FROM attempts JOIN challenges ON id = challenge_id
JOIN (SELECT 0 AS place UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4) AS places
    ON place < length(marks)
WHERE server_id = -1 GROUP BY 1, 2, 3;

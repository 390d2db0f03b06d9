ALTER TABLE challenges ADD COLUMN hardest bigint;
ALTER TABLE challenges ADD COLUMN in_words bigint NOT NULL DEFAULT 0;

ALTER TABLE members ADD COLUMN spare bigint NOT NULL DEFAULT 0;
CREATE INDEX members_with_a_spare ON members (server_id, streak_number) WHERE spare = 1;
UPDATE members SET spare = 1 WHERE streak >= 7 AND NOT EXISTS (
    SELECT 1 FROM challenges c
    WHERE c.server_id = members.server_id AND c.number > members.streak_number AND (
        c.number > members.streak_number + 1
        OR c.shortened = 0 AND c.closes_at <= (SELECT max(seen_at) FROM processes)
    )
);

CREATE TABLE puzzle_tallies (
    challenge_id bigint NOT NULL REFERENCES challenges ON DELETE CASCADE,
    place        bigint NOT NULL,
    stripe       bigint NOT NULL,
    ended        bigint NOT NULL,
    solved       bigint NOT NULL,
    PRIMARY KEY (challenge_id, place, stripe)
);

INSERT INTO puzzle_tallies
SELECT challenge_id, place, (user_id >> 22) % 64, count(*),
       sum(CASE WHEN substr(marks, place + 1, 1) = '+' THEN 1 ELSE 0 END)
FROM attempts JOIN challenges ON id = challenge_id
JOIN (SELECT 0 AS place UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4) AS places
    ON place < length(marks)
WHERE server_id = -1 GROUP BY 1, 2, 3;

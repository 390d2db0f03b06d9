-- Built anew, to let a date have two challenges after the clock was wrong.
CREATE TABLE new_challenges (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number     INTEGER NOT NULL,  -- 1, 2, 3 and so on, even where days were missed
    day        TEXT    NOT NULL,  -- the server's own date
    variant    TEXT    NOT NULL,
    deal       TEXT    NOT NULL,  -- secret until closes_at
    deck       TEXT    NOT NULL,
    closes_at  REAL    NOT NULL,
    posted     INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER,
    message_id INTEGER,                     -- NULL again once the post is found deleted
    stale      INTEGER NOT NULL DEFAULT 0,  -- how many changes the post is behind
    opened_at  REAL    NOT NULL DEFAULT 0,
    shortened  INTEGER NOT NULL DEFAULT 0,  -- it closed early, so missing it breaks no streak
    sends      INTEGER NOT NULL DEFAULT 0,  -- how often its post was recorded as sent
    UNIQUE (server_id, number)
) STRICT;

-- No challenge was ever open for more than three days.
INSERT INTO new_challenges SELECT *, closes_at - 3 * 86400, 0, 0 FROM challenges;
DROP TABLE challenges;
ALTER TABLE new_challenges RENAME TO challenges;
CREATE INDEX stale_posts ON challenges (id) WHERE stale > 0 AND message_id IS NOT NULL;

ALTER TABLE seats ADD COLUMN late INTEGER NOT NULL DEFAULT 0;

-- A party's last finished game, whoever has left or joined since.
CREATE TABLE party_scores (
    party_id INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    name     TEXT    NOT NULL,
    score    INTEGER NOT NULL,
    PRIMARY KEY (party_id, user_id)
) STRICT, WITHOUT ROWID;

INSERT INTO party_scores
SELECT party_id, user_id, name, score FROM seats JOIN parties ON id = party_id WHERE stage = 'over';

-- What players call a challenge: a deal that one of them has set for others.
CREATE TABLE contests (
    id        INTEGER PRIMARY KEY,
    game      TEXT    NOT NULL,  -- a variant's key
    grade     TEXT,
    deal      TEXT    NOT NULL,
    source    TEXT    NOT NULL,  -- how the challenger came by the deal
    closes_at REAL    NOT NULL,
    posted_at REAL    NOT NULL
) STRICT;

CREATE TABLE contestants (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    user_id    INTEGER NOT NULL,
    name       TEXT    NOT NULL,
    game_id    INTEGER NOT NULL UNIQUE,     -- for the challenger, their free game
    challenger INTEGER NOT NULL,
    cleared    INTEGER NOT NULL DEFAULT 0,  -- these three as they were at the attempt's best
    assists    INTEGER NOT NULL DEFAULT 0,
    seconds    INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (contest_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX contestants_by_user ON contestants (user_id);

ALTER TABLE parties ADD COLUMN next_variant TEXT NOT NULL DEFAULT 'elevens';
ALTER TABLE parties ADD COLUMN channel_id INTEGER;
CREATE INDEX seats_by_user ON seats (user_id);

ALTER TABLE servers ADD COLUMN reminds INTEGER NOT NULL DEFAULT 0;  -- the post offers its role

-- So that removing a result can take back just the podiums that were given.
ALTER TABLE attempts ADD COLUMN podium INTEGER NOT NULL DEFAULT 0;
UPDATE attempts SET podium = 1 WHERE game_id IN (
    SELECT game_id FROM (
        SELECT game_id,
               rank() OVER (PARTITION BY challenge_id ORDER BY cleared DESC, assists, seconds) AS place
        FROM attempts JOIN challenges c ON c.id = challenge_id
        WHERE hidden = 0 AND cleared > 0
        AND EXISTS (SELECT 1 FROM challenges WHERE server_id = c.server_id AND number = c.number + 1)
    ) WHERE place <= 3
);

ALTER TABLE games ADD COLUMN rung INTEGER;  -- of a short puzzle; NULL for a whole deal
DROP INDEX games_by_user;
CREATE INDEX games_by_user ON games (user_id, source);

-- A player's rated puzzles. Only the last can be open.
CREATE TABLE climbs (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    number  INTEGER NOT NULL,  -- from 1
    rating  INTEGER NOT NULL,  -- before it
    change  INTEGER,           -- NULL while it is open
    lesson  TEXT,              -- 'knots' or 'courts', if it is their first with those
    UNIQUE (user_id, number)
) STRICT;

-- Who has opened the ladder in which server of late. That server need not have the bot.
CREATE TABLE climbers (
    server_id INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    name      TEXT    NOT NULL,
    rating    INTEGER NOT NULL,  -- kept up to date, for the index
    seen_at   REAL    NOT NULL,
    PRIMARY KEY (user_id, server_id)
) STRICT;
CREATE INDEX climbers_ranked ON climbers (server_id, rating DESC);

-- Times are seconds since 1970, UTC. Cards are written like 'TD 4C'.
CREATE TABLE games (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- posted buttons name it, so it is never reused
    user_id    INTEGER NOT NULL,
    variant    TEXT    NOT NULL,
    source     TEXT    NOT NULL,                   -- how the deal was picked
    deal       TEXT    NOT NULL,                   -- up to 10^20, which outgrows INTEGER
    deck       TEXT    NOT NULL,                   -- all 52 cards, in dealing order
    moves      TEXT    NOT NULL DEFAULT '',        -- separated by commas
    selection  TEXT    NOT NULL DEFAULT '',
    hint       TEXT    NOT NULL DEFAULT '',        -- the move hinted in this position, if any
    revision   INTEGER NOT NULL DEFAULT 0,         -- only rises
    assists    INTEGER NOT NULL DEFAULT 0,         -- undos and hints
    outcome    TEXT    CHECK (outcome IN ('won', 'stuck', 'resigned')),
    private    INTEGER NOT NULL,
    free       INTEGER NOT NULL,                   -- 1 while this is the user's free game
    follows    INTEGER,                            -- the game whose button started this one
    started_at REAL    NOT NULL,
    ended_at   REAL
) STRICT;

CREATE UNIQUE INDEX one_free_game_each ON games (user_id) WHERE free;

CREATE TABLE parties (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,  -- posted buttons name it, so it is never reused
    stage      TEXT    NOT NULL DEFAULT 'lobby',
    variant    TEXT,                               -- NULL with the deck, until the first deal
    deck       TEXT,
    moves      TEXT    NOT NULL DEFAULT '',
    revision   INTEGER NOT NULL DEFAULT 0,
    touched_at REAL    NOT NULL
) STRICT;

CREATE TABLE seats (
    party_id     INTEGER NOT NULL REFERENCES parties ON DELETE CASCADE,
    number       INTEGER NOT NULL,  -- the lowest is the host's
    user_id      INTEGER NOT NULL,
    name         TEXT    NOT NULL,
    score        INTEGER NOT NULL,
    selection    TEXT    NOT NULL,
    locked_until REAL    NOT NULL,
    PRIMARY KEY (party_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE TABLE party_records (
    user_id INTEGER PRIMARY KEY,
    games   INTEGER NOT NULL,
    wins    INTEGER NOT NULL
) STRICT;

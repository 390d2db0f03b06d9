-- Games of Bowling Solitaire.
CREATE TABLE lanes (
    id         INTEGER PRIMARY KEY,
    user_id    INTEGER NOT NULL,
    source     TEXT    NOT NULL,
    deal       TEXT    NOT NULL,
    rolls      TEXT    NOT NULL,  -- the pins that each ball felled, separated by spaces
    pins       TEXT    NOT NULL,  -- the rack's ten places, separated by commas
    piles      TEXT    NOT NULL,  -- its three piles, likewise, each from the top
    racks      INTEGER NOT NULL,
    first_ball INTEGER,
    selection  TEXT    NOT NULL,
    revision   INTEGER NOT NULL,
    private    INTEGER NOT NULL,
    free       INTEGER NOT NULL,  -- 1 while this is the user's own game
    started_at REAL    NOT NULL,
    ended_at   REAL               -- before the tenth frame is over, it was given up
) STRICT;

CREATE UNIQUE INDEX one_free_lane_each ON lanes (user_id) WHERE free = 1;
CREATE INDEX lanes_by_user ON lanes (user_id);

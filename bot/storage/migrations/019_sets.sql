-- A set is the short puzzles of one Five, in order. It never changes, and is always read whole.
CREATE TABLE puzzle_sets (
    set_id    INTEGER PRIMARY KEY,
    league_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    rungs     TEXT    NOT NULL,  -- one for each puzzle, separated by spaces
    starts    TEXT    NOT NULL   -- each written like a game's `deck`, separated by semicolons
) STRICT;
CREATE INDEX sets_by_league ON puzzle_sets (league_id);

INSERT INTO puzzle_sets SELECT id, server_id, '1 2 4 6 8', puzzles FROM challenges WHERE puzzles != '';

-- NULL for a whole deal.
ALTER TABLE challenges ADD COLUMN set_id INTEGER REFERENCES puzzle_sets ON DELETE CASCADE;
UPDATE challenges SET set_id = id WHERE puzzles != '';
ALTER TABLE challenges DROP COLUMN puzzles;
CREATE UNIQUE INDEX challenges_by_set ON challenges (set_id);

ALTER TABLE upcoming ADD COLUMN rungs TEXT NOT NULL DEFAULT '';  -- of its `puzzles`
UPDATE upcoming SET rungs = '1 2 4 6 8' WHERE puzzles != '';

-- A run is one player's way through a set. It has a row for each puzzle that they have opened.
CREATE TABLE runs (
    game_id INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    set_id  INTEGER NOT NULL REFERENCES puzzle_sets ON DELETE CASCADE,
    user_id INTEGER NOT NULL,
    replay  INTEGER NOT NULL,  -- 0 for the ranked run, and 1 for an unrated one after the close
    place   INTEGER NOT NULL,  -- of the puzzle in its set, from 0
    UNIQUE (set_id, user_id, replay, place)
) STRICT;

INSERT INTO runs
SELECT g.id, a.challenge_id, g.user_id, 0, g.rung / 2  -- Rungs 1, 2, 4, 6, 8 are at places 0 to 4.
FROM games g JOIN attempts a ON a.game_id = coalesce(g.follows, g.id) WHERE g.source = 'five';

INSERT INTO runs
SELECT id, set_id, user_id, 1, rung / 2
FROM games JOIN puzzle_sets ON set_id = follows WHERE source = 'retry';

UPDATE games SET source = 'five-replay' WHERE id IN (SELECT game_id FROM runs WHERE replay = 1);
UPDATE games SET follows = NULL WHERE source IN ('five', 'five-replay', 'retry');

-- What a server plays: 'five', 'week', or a variant's key.
ALTER TABLE servers RENAME COLUMN variant TO game;
UPDATE servers SET game = CASE WHEN five = 1 THEN 'five' WHEN weekly = 1 THEN 'week' ELSE game END;
ALTER TABLE servers DROP COLUMN weekly;
ALTER TABLE servers DROP COLUMN five;

CREATE TABLE puzzle_sets (
    set_id    bigint PRIMARY KEY,
    league_id bigint NOT NULL REFERENCES servers ON DELETE CASCADE,
    rungs     text NOT NULL,
    starts    text NOT NULL
);
CREATE INDEX sets_by_league ON puzzle_sets (league_id);

INSERT INTO puzzle_sets SELECT id, server_id, '1 2 4 6 8', puzzles FROM challenges WHERE puzzles != '';

ALTER TABLE challenges ADD COLUMN set_id bigint REFERENCES puzzle_sets ON DELETE CASCADE;
UPDATE challenges SET set_id = id WHERE puzzles != '';
ALTER TABLE challenges DROP COLUMN puzzles;
CREATE UNIQUE INDEX challenges_by_set ON challenges (set_id);

ALTER TABLE upcoming ADD COLUMN rungs text NOT NULL DEFAULT '';
UPDATE upcoming SET rungs = '1 2 4 6 8' WHERE puzzles != '';

CREATE TABLE runs (
    game_id bigint PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    set_id  bigint NOT NULL REFERENCES puzzle_sets ON DELETE CASCADE,
    user_id bigint NOT NULL,
    replay  bigint NOT NULL,
    place   bigint NOT NULL,
    UNIQUE (set_id, user_id, replay, place)
);

INSERT INTO runs
SELECT g.id, a.challenge_id, g.user_id, 0, g.rung / 2
FROM games g JOIN attempts a ON a.game_id = coalesce(g.follows, g.id) WHERE g.source = 'five';

INSERT INTO runs
SELECT id, set_id, user_id, 1, rung / 2
FROM games JOIN puzzle_sets ON set_id = follows WHERE source = 'retry';

UPDATE games SET source = 'five-replay' WHERE id IN (SELECT game_id FROM runs WHERE replay = 1);
UPDATE games SET follows = NULL WHERE source IN ('five', 'five-replay', 'retry');

ALTER TABLE servers RENAME COLUMN variant TO game;
UPDATE servers SET game = CASE WHEN five = 1 THEN 'five' WHEN weekly = 1 THEN 'week' ELSE game END;
ALTER TABLE servers DROP COLUMN weekly;
ALTER TABLE servers DROP COLUMN five;

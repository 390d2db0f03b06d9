-- From this version on, `servers` may have a row numbered -1: the league of all who play elsewhere.
ALTER TABLE servers ADD COLUMN five INTEGER NOT NULL DEFAULT 0;  -- it plays the Five
-- Of a Five: its starts, with semicolons between. Its `deck` is empty, and its `deal` only a secret.
ALTER TABLE challenges ADD COLUMN puzzles TEXT NOT NULL DEFAULT '';
ALTER TABLE upcoming ADD COLUMN puzzles TEXT NOT NULL DEFAULT '';
-- Of a Five: + or - for each puzzle that ended in time. `game_id` is the first, which the others
-- name in `follows`.
ALTER TABLE attempts ADD COLUMN marks TEXT NOT NULL DEFAULT '';

-- Members whose later results are hidden too. As a hash, so that it can outlast their other data.
CREATE TABLE bars (
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    mark      BLOB    NOT NULL,
    removal   INTEGER NOT NULL,
    PRIMARY KEY (server_id, mark)
) STRICT;
ALTER TABLE climbers ADD COLUMN hidden INTEGER NOT NULL DEFAULT 0;

-- How many finished the world's Five with that many solved. Players are spread over several rows,
-- so that they do not wait for one another.
CREATE TABLE tallies (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    solved       INTEGER NOT NULL,
    stripe       INTEGER NOT NULL,
    players      INTEGER NOT NULL,
    PRIMARY KEY (challenge_id, solved, stripe)
) STRICT;

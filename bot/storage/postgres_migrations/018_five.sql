ALTER TABLE servers ADD COLUMN five bigint NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN puzzles text NOT NULL DEFAULT '';
ALTER TABLE upcoming ADD COLUMN puzzles text NOT NULL DEFAULT '';
ALTER TABLE attempts ADD COLUMN marks text NOT NULL DEFAULT '';

CREATE TABLE bars (
    server_id bigint NOT NULL REFERENCES servers ON DELETE CASCADE,
    mark      bytea NOT NULL,
    removal   bigint NOT NULL,
    PRIMARY KEY (server_id, mark)
);
ALTER TABLE climbers ADD COLUMN hidden bigint NOT NULL DEFAULT 0;

CREATE TABLE tallies (
    challenge_id bigint NOT NULL REFERENCES challenges ON DELETE CASCADE,
    solved       bigint NOT NULL,
    stripe       bigint NOT NULL,
    players      bigint NOT NULL,
    PRIMARY KEY (challenge_id, solved, stripe)
);

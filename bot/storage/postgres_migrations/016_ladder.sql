ALTER TABLE games ADD COLUMN rung bigint;
DROP INDEX games_by_user;
CREATE INDEX games_by_user ON games (user_id, source);

CREATE TABLE climbs (
    game_id bigint PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    user_id bigint NOT NULL,
    number  bigint NOT NULL,
    rating  bigint NOT NULL,
    change  bigint,
    lesson  text,
    UNIQUE (user_id, number)
);

CREATE TABLE climbers (
    server_id bigint NOT NULL,
    user_id   bigint NOT NULL,
    name      text NOT NULL,
    rating    bigint NOT NULL,
    seen_at   double precision NOT NULL,
    PRIMARY KEY (user_id, server_id)
);
CREATE INDEX climbers_ranked ON climbers (server_id, rating DESC);

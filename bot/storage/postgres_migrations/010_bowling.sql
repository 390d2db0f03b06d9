CREATE TABLE lanes (
    id         bigint PRIMARY KEY,
    user_id    bigint NOT NULL,
    source     text NOT NULL,
    deal       text NOT NULL,
    rolls      text NOT NULL,
    pins       text NOT NULL,
    piles      text NOT NULL,
    racks      bigint NOT NULL,
    first_ball bigint,
    selection  text NOT NULL,
    revision   bigint NOT NULL,
    private    bigint NOT NULL,
    free       bigint NOT NULL,
    started_at double precision NOT NULL,
    ended_at   double precision
);

CREATE UNIQUE INDEX one_free_lane_each ON lanes (user_id) WHERE free = 1;
CREATE INDEX lanes_by_user ON lanes (user_id);

ALTER TABLE games ADD COLUMN played_at double precision NOT NULL DEFAULT 0;
ALTER TABLE lanes ADD COLUMN played_at double precision NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN best text NOT NULL DEFAULT '0 0 0';

CREATE TABLE spent_in_contests (
    contest_id bigint NOT NULL REFERENCES contests ON DELETE CASCADE,
    mark       bytea NOT NULL,
    PRIMARY KEY (contest_id, mark)
);

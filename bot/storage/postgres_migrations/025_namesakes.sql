ALTER TABLE seats ADD COLUMN pressed bigint NOT NULL DEFAULT 1;
ALTER TABLE seats ADD COLUMN namesake bigint NOT NULL DEFAULT 1;
ALTER TABLE party_scores ADD COLUMN namesake bigint NOT NULL DEFAULT 1;
ALTER TABLE parties ADD COLUMN message_id bigint;

ALTER TABLE contests ADD COLUMN one_press bigint NOT NULL DEFAULT 0;

ALTER TABLE challenges ADD COLUMN planned_close double precision;

ALTER TABLE members ADD COLUMN arrival bigint NOT NULL DEFAULT 0;
CREATE INDEX members_by_name ON members (server_id, name, arrival);

ALTER TABLE parties ADD COLUMN moved_at double precision NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN late_at double precision NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN departed bigint NOT NULL DEFAULT 0;
ALTER TABLE party_scores ADD COLUMN departed bigint NOT NULL DEFAULT 0;

ALTER TABLE games ADD COLUMN tapped_at double precision NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN tapped_cell bigint;

DELETE FROM upcoming WHERE puzzles != '';

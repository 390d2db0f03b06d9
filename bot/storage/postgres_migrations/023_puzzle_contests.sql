ALTER TABLE contests ADD COLUMN rung bigint;

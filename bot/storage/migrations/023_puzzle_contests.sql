-- The rung of a short puzzle that was set from the ladder. A whole deal has none.
ALTER TABLE contests ADD COLUMN rung INTEGER;

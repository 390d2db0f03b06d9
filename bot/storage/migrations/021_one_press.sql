-- When a button last made a move in a short puzzle, and at which pile. See `Play.take`.
ALTER TABLE games ADD COLUMN tapped_at REAL NOT NULL DEFAULT 0;
ALTER TABLE games ADD COLUMN tapped_cell INTEGER;

-- Puzzles that were found ahead may allow a miss that one screen cannot explain.
DELETE FROM upcoming WHERE puzzles != '';

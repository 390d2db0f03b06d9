ALTER TABLE parties ADD COLUMN moved_at REAL NOT NULL DEFAULT 0;  -- when the last move was made
ALTER TABLE seats ADD COLUMN late_at REAL NOT NULL DEFAULT 0;     -- when `late` was last set

-- A player who left in mid-game keeps a row, since that game still counts for them.
ALTER TABLE seats ADD COLUMN departed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE party_scores ADD COLUMN departed INTEGER NOT NULL DEFAULT 0;

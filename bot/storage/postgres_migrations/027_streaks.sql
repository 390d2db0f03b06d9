-- The streak that the player reached by scoring in this attempt, or 0.
ALTER TABLE attempts ADD COLUMN streak BIGINT NOT NULL DEFAULT 0;
-- The server's streak when this daily opened. NULL if it must be counted afresh.
ALTER TABLE challenges ADD COLUMN streak_before BIGINT;

-- 0 until the player has pressed a card in this game. Until then, they get no result from it.
ALTER TABLE seats ADD COLUMN pressed INTEGER NOT NULL DEFAULT 1;
-- 2 for the second player to sit down with this name, and so on.
ALTER TABLE seats ADD COLUMN namesake INTEGER NOT NULL DEFAULT 1;
ALTER TABLE party_scores ADD COLUMN namesake INTEGER NOT NULL DEFAULT 1;
-- The newest message that shows the table.
ALTER TABLE parties ADD COLUMN message_id INTEGER;

-- 1 if the challenger used One-press pairs, so that entrants may too.
ALTER TABLE contests ADD COLUMN one_press INTEGER NOT NULL DEFAULT 0;

-- When a daily of full length was to close, before new settings moved its closing.
ALTER TABLE challenges ADD COLUMN planned_close REAL;

-- Among a server's members who have one name, the order in which they took it.
ALTER TABLE members ADD COLUMN arrival INTEGER NOT NULL DEFAULT 0;
CREATE INDEX members_by_name ON members (server_id, name, arrival);

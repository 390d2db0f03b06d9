ALTER TABLE servers ADD COLUMN vouched_role_id INTEGER;  -- made by the bot, or confirmed by an admin
ALTER TABLE servers ADD COLUMN needs_2fa INTEGER NOT NULL DEFAULT 0;  -- to give a role, at the last try

ALTER TABLE challenges ADD COLUMN ping_failed INTEGER NOT NULL DEFAULT 0;  -- that of its post
-- When a removal last changed its post: the closing time of the challenge that was open then.
ALTER TABLE challenges ADD COLUMN amended_at REAL NOT NULL DEFAULT 0;

ALTER TABLE attempts ADD COLUMN removal INTEGER;  -- shared by those that were hidden together

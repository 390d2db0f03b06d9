-- From this version on, a game's `deck` may hold a position instead: 'piles|reserve|talon|size'.
ALTER TABLE contests ADD COLUMN start TEXT;  -- written like that column; NULL: dealt by its number

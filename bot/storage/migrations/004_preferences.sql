CREATE TABLE preferences (
    user_id       INTEGER PRIMARY KEY,
    two_colours   INTEGER NOT NULL DEFAULT 0,
    high_contrast INTEGER NOT NULL DEFAULT 0,
    text_only     INTEGER NOT NULL DEFAULT 0,
    private_start INTEGER NOT NULL DEFAULT 0,
    one_press     INTEGER NOT NULL DEFAULT 0
) STRICT;

ALTER TABLE games ADD COLUMN used_one_press INTEGER NOT NULL DEFAULT 0;

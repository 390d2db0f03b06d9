-- What a player has been told once, and is not told again.
CREATE TABLE tips (
    user_id INTEGER NOT NULL,
    tip     TEXT    NOT NULL,
    PRIMARY KEY (user_id, tip)
) STRICT;

-- Attempts of players who had their data erased, kept only until the challenge closes.
CREATE TABLE spent (
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    mark         BLOB    NOT NULL,  -- a hash of the deal and the user id
    PRIMARY KEY (challenge_id, mark)
) STRICT, WITHOUT ROWID;

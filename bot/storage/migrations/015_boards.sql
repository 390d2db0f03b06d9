-- When its player last had it before them: typed commands may mean that one.
ALTER TABLE games ADD COLUMN played_at REAL NOT NULL DEFAULT 0;
ALTER TABLE lanes ADD COLUMN played_at REAL NOT NULL DEFAULT 0;
-- The most cards that any try cleared, with the assists and seconds until then: '25 0 40'.
ALTER TABLE games ADD COLUMN best TEXT NOT NULL DEFAULT '0 0 0';

-- As `spent`, for those who erased their part in an open contest.
CREATE TABLE spent_in_contests (
    contest_id INTEGER NOT NULL REFERENCES contests ON DELETE CASCADE,
    mark       BLOB    NOT NULL,
    PRIMARY KEY (contest_id, mark)
) STRICT;

-- What each running process last said of itself, for `elevens health`.
CREATE TABLE processes (
    shards    TEXT    PRIMARY KEY,  -- such as '0,1/4'
    connected INTEGER NOT NULL,
    seen_at   REAL    NOT NULL,
    login_at  REAL    NOT NULL DEFAULT 0  -- its latest turn to log a shard in
) STRICT;

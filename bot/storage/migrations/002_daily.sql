CREATE INDEX games_by_user ON games (user_id);

CREATE TABLE servers (
    id         INTEGER PRIMARY KEY,
    zone       TEXT    NOT NULL,
    minute     INTEGER NOT NULL,  -- the day starts this long after local midnight
    variant    TEXT    NOT NULL,
    channel_id INTEGER,           -- NULL: no posts
    role_id    INTEGER,           -- pinged by each post
    problem    TEXT,              -- what last went wrong with the post
    left_at    REAL               -- when the bot was removed
) STRICT;

CREATE TABLE challenges (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    number     INTEGER NOT NULL,  -- 1, 2, 3 and so on, even where days were missed
    day        TEXT    NOT NULL,  -- the server's own date
    variant    TEXT    NOT NULL,
    deal       TEXT    NOT NULL,  -- secret until closes_at
    deck       TEXT    NOT NULL,
    closes_at  REAL    NOT NULL,
    posted     INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER,
    message_id INTEGER,           -- NULL again once the post is found deleted
    stale      INTEGER NOT NULL DEFAULT 0,  -- the post's standings are behind
    UNIQUE (server_id, number),
    UNIQUE (server_id, day)
) STRICT;

CREATE INDEX stale_posts ON challenges (id) WHERE stale AND message_id IS NOT NULL;

CREATE TABLE members (
    server_id     INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    user_id       INTEGER NOT NULL,
    name          TEXT    NOT NULL,
    streak        INTEGER NOT NULL DEFAULT 0,
    streak_number INTEGER NOT NULL DEFAULT 0,  -- the challenge on which that streak ends
    podiums       INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX members_by_user ON members (user_id);

CREATE TABLE attempts (
    game_id      INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    challenge_id INTEGER NOT NULL REFERENCES challenges ON DELETE CASCADE,
    user_id      INTEGER NOT NULL,
    cleared      INTEGER NOT NULL DEFAULT 0,  -- these three as they were at the attempt's best
    assists      INTEGER NOT NULL DEFAULT 0,
    seconds      INTEGER NOT NULL DEFAULT 0,
    points       INTEGER NOT NULL DEFAULT 0,
    sent         INTEGER NOT NULL DEFAULT 0,  -- its board has reached the player
    hidden       INTEGER NOT NULL DEFAULT 0,  -- removed by an admin
    shared       INTEGER,                     -- `cleared` when it was last shared
    UNIQUE (challenge_id, user_id)
) STRICT;

CREATE INDEX attempts_ranked ON attempts (challenge_id, hidden, cleared DESC, assists, seconds);

-- The sums of attempts.points, so that a long table costs no more than a short one.
CREATE TABLE totals (
    server_id INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    span      TEXT    NOT NULL,  -- such as '2027-W01', '2027-01' or 'all'
    points    INTEGER NOT NULL,
    PRIMARY KEY (server_id, user_id, span),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
) STRICT, WITHOUT ROWID;

CREATE INDEX totals_ranked ON totals (server_id, span, points DESC);

-- The schema that SQLite's migrations 1 to 9 make. Those say what each column means.
CREATE TABLE elevens_version (version integer NOT NULL);
INSERT INTO elevens_version VALUES (0);

CREATE TABLE games (
    id             bigint,
    user_id        bigint NOT NULL,
    variant        text NOT NULL,
    source         text NOT NULL,
    deal           text NOT NULL,
    deck           text NOT NULL,
    moves          text NOT NULL DEFAULT '',
    selection      text NOT NULL DEFAULT '',
    hint           text NOT NULL DEFAULT '',
    revision       bigint NOT NULL DEFAULT 0,
    assists        bigint NOT NULL DEFAULT 0,
    outcome        text,
    private        bigint NOT NULL,
    free           bigint NOT NULL,
    follows        bigint,
    started_at     double precision NOT NULL,
    ended_at       double precision,
    used_one_press bigint NOT NULL DEFAULT 0,
    grade          text,
    tries          text NOT NULL DEFAULT '',
    try_number     bigint NOT NULL DEFAULT 1,
    backing        bigint NOT NULL DEFAULT 0,
    hopeless       bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (id)
);
CREATE UNIQUE INDEX one_free_game_each ON games (user_id) WHERE free = 1;
CREATE INDEX games_by_user ON games (user_id);

CREATE TABLE preferences (
    user_id       bigint,
    two_colours   bigint NOT NULL DEFAULT 0,
    high_contrast bigint NOT NULL DEFAULT 0,
    text_only     bigint NOT NULL DEFAULT 0,
    private_start bigint NOT NULL DEFAULT 0,
    one_press     bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id)
);

CREATE TABLE servers (
    id         bigint,
    zone       text NOT NULL,
    minute     bigint NOT NULL,
    variant    text NOT NULL,
    channel_id bigint,
    role_id    bigint,
    problem    text,
    left_at    double precision,
    weekly     bigint NOT NULL DEFAULT 0,
    reminds    bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (id)
);

CREATE TABLE challenges (
    id         bigint,
    server_id  bigint NOT NULL,
    number     bigint NOT NULL,
    day        text NOT NULL,
    variant    text NOT NULL,
    deal       text NOT NULL,
    deck       text NOT NULL,
    closes_at  double precision NOT NULL,
    posted     bigint NOT NULL DEFAULT 0,
    channel_id bigint,
    message_id bigint,
    stale      bigint NOT NULL DEFAULT 0,
    opened_at  double precision NOT NULL DEFAULT 0,
    shortened  bigint NOT NULL DEFAULT 0,
    sends      bigint NOT NULL DEFAULT 0,
    grade      text,
    PRIMARY KEY (id),
    UNIQUE (server_id, number),
    FOREIGN KEY (server_id) REFERENCES servers ON DELETE CASCADE
);
CREATE INDEX stale_posts ON challenges (id) WHERE stale > 0 AND message_id IS NOT NULL;

CREATE TABLE upcoming (
    server_id bigint,
    variant   text NOT NULL,
    grade     text,
    deal      text NOT NULL,
    expires_at double precision,
    PRIMARY KEY (server_id),
    FOREIGN KEY (server_id) REFERENCES servers ON DELETE CASCADE
);

CREATE TABLE members (
    server_id     bigint NOT NULL,
    user_id       bigint NOT NULL,
    name          text NOT NULL,
    streak        bigint NOT NULL DEFAULT 0,
    streak_number bigint NOT NULL DEFAULT 0,
    podiums       bigint NOT NULL DEFAULT 0,
    best_streak   bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id),
    FOREIGN KEY (server_id) REFERENCES servers ON DELETE CASCADE
);
CREATE INDEX members_by_user ON members (user_id);

CREATE TABLE attempts (
    game_id      bigint,
    challenge_id bigint NOT NULL,
    user_id      bigint NOT NULL,
    cleared      bigint NOT NULL DEFAULT 0,
    assists      bigint NOT NULL DEFAULT 0,
    seconds      bigint NOT NULL DEFAULT 0,
    points       bigint NOT NULL DEFAULT 0,
    sent         bigint NOT NULL DEFAULT 0,
    hidden       bigint NOT NULL DEFAULT 0,
    shared       bigint,
    try_number   bigint NOT NULL DEFAULT 1,
    podium       bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (game_id),
    UNIQUE (challenge_id, user_id),
    FOREIGN KEY (challenge_id) REFERENCES challenges ON DELETE CASCADE,
    FOREIGN KEY (game_id) REFERENCES games ON DELETE CASCADE
);
CREATE INDEX attempts_ranked
    ON attempts (challenge_id, hidden, points DESC, cleared DESC, assists, seconds);
CREATE INDEX attempts_by_user ON attempts (user_id);

CREATE TABLE totals (
    server_id bigint NOT NULL,
    user_id   bigint NOT NULL,
    span      text NOT NULL,
    points    bigint NOT NULL,
    assists   bigint NOT NULL DEFAULT 0,
    seconds   bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (server_id, user_id, span),
    FOREIGN KEY (server_id, user_id) REFERENCES members ON DELETE CASCADE
);
CREATE INDEX totals_ranked ON totals (server_id, span, points DESC, assists, seconds);

CREATE TABLE spent (
    challenge_id bigint NOT NULL,
    mark         bytea NOT NULL,
    PRIMARY KEY (challenge_id, mark),
    FOREIGN KEY (challenge_id) REFERENCES challenges ON DELETE CASCADE
);

CREATE TABLE parties (
    id           bigint,
    stage        text NOT NULL DEFAULT 'lobby',
    variant      text,
    deck         text,
    moves        text NOT NULL DEFAULT '',
    revision     bigint NOT NULL DEFAULT 0,
    touched_at   double precision NOT NULL,
    next_variant text NOT NULL DEFAULT 'elevens',
    channel_id   bigint,
    PRIMARY KEY (id)
);

CREATE TABLE seats (
    party_id     bigint NOT NULL,
    number       bigint NOT NULL,
    user_id      bigint NOT NULL,
    name         text NOT NULL,
    score        bigint NOT NULL,
    selection    text NOT NULL,
    locked_until double precision NOT NULL,
    late         bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (party_id, user_id),
    FOREIGN KEY (party_id) REFERENCES parties ON DELETE CASCADE
);
CREATE INDEX seats_by_user ON seats (user_id);

CREATE TABLE party_scores (
    party_id bigint NOT NULL,
    user_id  bigint NOT NULL,
    name     text NOT NULL,
    score    bigint NOT NULL,
    PRIMARY KEY (party_id, user_id),
    FOREIGN KEY (party_id) REFERENCES parties ON DELETE CASCADE
);

CREATE TABLE party_records (
    user_id bigint,
    games   bigint NOT NULL,
    wins    bigint NOT NULL,
    PRIMARY KEY (user_id)
);

CREATE TABLE contests (
    id        bigint,
    game      text NOT NULL,
    grade     text,
    deal      text NOT NULL,
    source    text NOT NULL,
    closes_at double precision NOT NULL,
    posted_at double precision NOT NULL,
    PRIMARY KEY (id)
);

CREATE TABLE contestants (
    contest_id bigint NOT NULL,
    user_id    bigint NOT NULL,
    name       text NOT NULL,
    game_id    bigint NOT NULL,
    challenger bigint NOT NULL,
    cleared    bigint NOT NULL DEFAULT 0,
    assists    bigint NOT NULL DEFAULT 0,
    seconds    bigint NOT NULL DEFAULT 0,
    PRIMARY KEY (contest_id, user_id),
    UNIQUE (game_id),
    FOREIGN KEY (contest_id) REFERENCES contests ON DELETE CASCADE
);
CREATE INDEX contestants_by_user ON contestants (user_id);

CREATE TABLE processes (
    shards    text NOT NULL,
    connected bigint NOT NULL,
    seen_at   double precision NOT NULL,
    login_at  double precision NOT NULL DEFAULT 0,
    PRIMARY KEY (shards)
);

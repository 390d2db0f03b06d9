ALTER TABLE games ADD COLUMN grade TEXT;
ALTER TABLE games ADD COLUMN tries TEXT NOT NULL DEFAULT '';  -- earlier ones, separated by ';'
ALTER TABLE games ADD COLUMN try_number INTEGER NOT NULL DEFAULT 1;
ALTER TABLE games ADD COLUMN backing INTEGER NOT NULL DEFAULT 0;   -- no move since the last undo
ALTER TABLE games ADD COLUMN hopeless INTEGER NOT NULL DEFAULT 0;  -- the hint found no win

ALTER TABLE servers ADD COLUMN weekly INTEGER NOT NULL DEFAULT 0;  -- 1: `variant` is not used
ALTER TABLE challenges ADD COLUMN grade TEXT;

-- Each server's next deal, found ahead. It is as secret as today's.
CREATE TABLE upcoming (
    server_id INTEGER PRIMARY KEY REFERENCES servers ON DELETE CASCADE,
    variant   TEXT NOT NULL,
    grade     TEXT,
    deal      TEXT NOT NULL,
    expires_at REAL          -- when its weekday is over; NULL if any day will do
) STRICT;

ALTER TABLE attempts ADD COLUMN try_number INTEGER NOT NULL DEFAULT 1;  -- at the attempt's best
DROP INDEX attempts_ranked;
CREATE INDEX attempts_ranked
    ON attempts (challenge_id, hidden, points DESC, cleared DESC, assists, seconds);
CREATE INDEX attempts_by_user ON attempts (user_id);

-- Summed over the attempts that earned points, to split level totals.
ALTER TABLE totals ADD COLUMN assists INTEGER NOT NULL DEFAULT 0;
ALTER TABLE totals ADD COLUMN seconds INTEGER NOT NULL DEFAULT 0;
DROP INDEX totals_ranked;
CREATE INDEX totals_ranked ON totals (server_id, span, points DESC, assists, seconds);

WITH scored AS (
    SELECT server_id, user_id, assists, seconds, day, date(day, '-3 days', 'weekday 4') AS thursday
    FROM attempts JOIN challenges ON id = challenge_id WHERE points > 0 AND hidden = 0
), spans AS (
    SELECT *, 'all' AS span FROM scored
    UNION ALL SELECT *, substr(day, 1, 7) FROM scored
    UNION ALL SELECT *, printf('%s-W%02d', substr(thursday, 1, 4),
                               (strftime('%j', thursday) + 6) / 7) FROM scored
)
UPDATE totals SET assists = sums.assists, seconds = sums.seconds
FROM (SELECT server_id, user_id, span, sum(assists) AS assists, sum(seconds) AS seconds
      FROM spans GROUP BY server_id, user_id, span) AS sums
WHERE (totals.server_id, totals.user_id, totals.span) = (sums.server_id, sums.user_id, sums.span);

ALTER TABLE members ADD COLUMN best_streak INTEGER NOT NULL DEFAULT 0;
UPDATE members SET best_streak = streak;

WITH days AS (
    SELECT server_id, user_id,
           number - row_number() OVER (PARTITION BY server_id, user_id ORDER BY number) AS run
    FROM attempts JOIN challenges ON id = challenge_id WHERE points > 0
), runs AS (
    SELECT server_id, user_id, count(*) AS length FROM days GROUP BY server_id, user_id, run
)
UPDATE members SET best_streak = max(streak, best.length)
FROM (SELECT server_id, user_id, max(length) AS length FROM runs GROUP BY server_id, user_id) AS best
WHERE (members.server_id, members.user_id) = (best.server_id, best.user_id);

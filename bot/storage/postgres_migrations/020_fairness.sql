ALTER TABLE attempts ADD COLUMN has_result bigint NOT NULL DEFAULT 0;
UPDATE attempts SET has_result = 1 WHERE marks != '' OR cleared > 0 OR challenge_id IN (
    SELECT c.id FROM challenges c
    JOIN challenges later ON later.server_id = c.server_id AND later.number = c.number + 1
);
DROP INDEX attempts_ranked;
CREATE INDEX attempts_ranked
    ON attempts (challenge_id, hidden, points DESC, cleared DESC, has_result DESC, assists, seconds);

ALTER TABLE servers ADD COLUMN paused_channel_id bigint;

ALTER TABLE servers ADD COLUMN unwelcomed bigint NOT NULL DEFAULT 0;
UPDATE servers SET unwelcomed = 1
WHERE channel_id IS NULL AND language IS NULL AND game = 'suit-elevens' AND zone = 'UTC'
AND minute = 0 AND id IN (SELECT server_id FROM challenges);

-- 0 until an attempt has cleared a card or ended a puzzle. Those with a result rank first.
ALTER TABLE attempts ADD COLUMN has_result INTEGER NOT NULL DEFAULT 0;
-- All attempts at a daily that has been followed by another get 1, so that their places stay.
UPDATE attempts SET has_result = 1 WHERE marks != '' OR cleared > 0 OR challenge_id IN (
    SELECT c.id FROM challenges c
    JOIN challenges later ON later.server_id = c.server_id AND later.number = c.number + 1
);
DROP INDEX attempts_ranked;
CREATE INDEX attempts_ranked
    ON attempts (challenge_id, hidden, points DESC, cleared DESC, has_result DESC, assists, seconds);

-- Where the posts went before they were turned off.
ALTER TABLE servers ADD COLUMN paused_channel_id INTEGER;

-- 1 for a server that may have added only the commands. It is welcomed if it adds the bot.
ALTER TABLE servers ADD COLUMN unwelcomed INTEGER NOT NULL DEFAULT 0;
UPDATE servers SET unwelcomed = 1
WHERE channel_id IS NULL AND language IS NULL AND game = 'suit-elevens' AND zone = 'UTC'
AND minute = 0 AND id IN (SELECT server_id FROM challenges);

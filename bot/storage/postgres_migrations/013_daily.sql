ALTER TABLE servers ADD COLUMN vouched_role_id bigint;
ALTER TABLE servers ADD COLUMN needs_2fa bigint NOT NULL DEFAULT 0;

ALTER TABLE challenges ADD COLUMN ping_failed bigint NOT NULL DEFAULT 0;
ALTER TABLE challenges ADD COLUMN amended_at double precision NOT NULL DEFAULT 0;

ALTER TABLE attempts ADD COLUMN removal bigint;

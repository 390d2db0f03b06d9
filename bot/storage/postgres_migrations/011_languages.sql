-- Languages are Discord's locale codes.
CREATE TABLE languages (
    user_id  bigint PRIMARY KEY,
    language text NOT NULL
);

ALTER TABLE servers ADD COLUMN language text;
ALTER TABLE seats ADD COLUMN language text;
ALTER TABLE contests ADD COLUMN language text;

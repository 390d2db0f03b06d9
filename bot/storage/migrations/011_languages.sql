-- Languages are Discord's locale codes.
CREATE TABLE languages (
    user_id  INTEGER PRIMARY KEY,  -- one who has chosen another than their Discord's
    language TEXT NOT NULL
) STRICT;

ALTER TABLE servers ADD COLUMN language TEXT;
ALTER TABLE seats ADD COLUMN language TEXT;
ALTER TABLE contests ADD COLUMN language TEXT;

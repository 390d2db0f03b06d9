ALTER TABLE processes ADD COLUMN ailment text;

CREATE TABLE application (id bigint PRIMARY KEY);

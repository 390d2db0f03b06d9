-- What a running process has found wrong with itself, for `elevens health`.
ALTER TABLE processes ADD COLUMN ailment TEXT;

-- One row, for the Discord application that last ran on this database.
CREATE TABLE application (id INTEGER PRIMARY KEY) STRICT;

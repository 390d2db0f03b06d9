ALTER TABLE contests ADD COLUMN start text;

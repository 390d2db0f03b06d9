CREATE TABLE tips (
    user_id bigint NOT NULL,
    tip     text NOT NULL,
    PRIMARY KEY (user_id, tip)
);

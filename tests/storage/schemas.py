"""Each engine's tables, read from its own catalogue and put in the same words."""

import re

_TYPES = {"INTEGER": "bigint", "REAL": "double precision", "TEXT": "text", "BLOB": "bytea"}


def _plain(sql):
    """Without the casts, brackets and quotes that PostgreSQL adds."""
    return sql and re.sub(r"::(double precision|\w+)|[()'\"\s]", "", sql)


def _index(sql):
    unique, name, rest = re.match(r"(?s)CREATE (UNIQUE )?INDEX (\w+)\s+ON [^(]+(.*)", sql).groups()
    rest = re.sub(r" = 1\b", "", rest)  # SQLite's `WHERE free` is PostgreSQL's `WHERE free = 1`.
    return f"{unique or ''}INDEX {name} {_plain(rest).lower()}"


async def sqlite_schema(tx):
    tables = await tx.rows(
        "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    )
    return {table: await _sqlite_table(tx, table) for (table,) in tables}


async def _sqlite_table(tx, table):
    async def names(sql, *values):
        return ", ".join(name for (name,) in await tx.rows(sql, *values))

    def primary_key(of):
        return names("SELECT name FROM pragma_table_info($1) WHERE pk ORDER BY pk", of)

    sql = 'SELECT name, type, "notnull" OR pk, dflt_value FROM pragma_table_info($1)'
    columns = [
        (name, _TYPES[kind], bool(required), _plain(default))
        for name, kind, required, default in await tx.rows(sql, table)
    ]
    rules = [f"PRIMARY KEY ({key})"] if (key := await primary_key(table)) else []
    for (index,) in await tx.rows(
        "SELECT name FROM pragma_index_list($1) WHERE origin = 'u'", table
    ):
        rules.append(f"UNIQUE ({await names('SELECT name FROM pragma_index_info($1)', index)})")
    for own, parent, theirs, on_update, on_delete in await tx.rows(
        """SELECT group_concat("from", ', '), "table", group_concat("to", ', '),
                  on_update, on_delete
           FROM pragma_foreign_key_list($1) GROUP BY id""",
        table,
    ):
        rule = f"FOREIGN KEY ({own}) REFERENCES {parent}({theirs or await primary_key(parent)})"
        rule += f" ON UPDATE {on_update} ON DELETE {on_delete}"
        rules.append(re.sub(r" ON \w+ NO ACTION", "", rule))
    sql = "SELECT sql FROM sqlite_master WHERE type = 'index' AND tbl_name = $1 AND sql NOT NULL"
    return columns + sorted(rules + [_index(made) for (made,) in await tx.rows(sql, table)])


async def postgres_schema(tx):
    tables = await tx.rows(
        """SELECT tablename FROM pg_tables
           WHERE schemaname = current_schema AND tablename <> 'elevens_version'"""
    )
    return {table: await _postgres_table(tx, table) for (table,) in tables}


async def _postgres_table(tx, table):
    columns = [
        (name, kind, required, _plain(default))
        for name, kind, required, default in await tx.rows(
            """SELECT column_name, data_type, is_nullable = 'NO', column_default
               FROM information_schema.columns
               WHERE table_schema = current_schema AND table_name = $1 ORDER BY ordinal_position""",
            table,
        )
    ]
    rules = await tx.rows(
        """SELECT pg_get_constraintdef(oid) FROM pg_constraint
           WHERE conrelid = to_regclass($1) AND contype IN ('p', 'u', 'f')""",
        table,
    )
    indexes = await tx.rows(
        """SELECT pg_get_indexdef(indexrelid) FROM pg_index WHERE indrelid = to_regclass($1)
           AND indexrelid NOT IN (SELECT conindid FROM pg_constraint)""",
        table,
    )
    return columns + sorted(
        [rule.replace('"', "") for (rule,) in rules] + [_index(made) for (made,) in indexes]
    )

"""All SQL. Each function runs inside the transaction that it is given.

Each query is written once, in SQL that both SQLite and PostgreSQL accept, with values as $1, $2.
"""

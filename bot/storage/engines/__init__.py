"""SQLite and PostgreSQL: how each runs a transaction, and what a host does with each."""

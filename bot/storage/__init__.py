"""All SQL. Each function runs inside the transaction that it is given."""

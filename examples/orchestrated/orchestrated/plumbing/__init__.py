"""HTTP, the database and the set-up of DBOS."""

"""Looking after the database for its host: checks, backups, and messages for its failures."""

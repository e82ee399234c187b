"""The database as a whole: upgrades, backups and restores, on SQLite or PostgreSQL."""

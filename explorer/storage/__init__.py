"""The database as a whole: locks, upgrades, backups and restores, on SQLite or PostgreSQL."""

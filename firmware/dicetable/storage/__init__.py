"""The data folder: the journal, its backups and pictures. Only this package knows SQLite."""

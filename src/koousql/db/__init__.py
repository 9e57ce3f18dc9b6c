"""The database: connections, the catalog, and queries as relations."""

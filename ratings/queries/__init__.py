"""What pages and the API ask of the database, answered in plain dataclasses."""

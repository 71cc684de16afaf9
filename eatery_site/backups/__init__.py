"""Backing up and restoring. A backup is a folder with a copy of the database, which holds the photos, and the key."""

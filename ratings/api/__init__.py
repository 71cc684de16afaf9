"""The JSON API at /api/v1/. It asks the pages' queries, through the pages' forms."""

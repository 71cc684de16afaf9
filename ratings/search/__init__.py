"""Finding restaurants. Pages and the API alike read `SearchForm`, call `find.search` and get plain dataclasses."""

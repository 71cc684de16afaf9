"""Imports from the browser. A request only stores the files; a worker checks, imports and undoes them."""

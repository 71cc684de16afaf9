"""Admins’ decisions about restaurants, menus, dishes and reviews. Each outlives imports, undo and matching."""

"""Records to rows: deciding which restaurant, menu item or review each one is, and keeping its versions."""

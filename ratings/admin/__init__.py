"""The pages under /admin/. Django imports this at start-up, so it names views and does not import them."""

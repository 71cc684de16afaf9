"""The shapes of requests and answers. They are a contract: a field may be added, and never renamed or removed."""

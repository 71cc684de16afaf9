"""The parts of benchmarks/run.py. Each is a function that takes a `Bench` and yields figures."""

# In the order in which they run: those that alter the site come last.
PARTS = {
    "commands": "commands.without_a_site",
    "encoder": "commands.against_the_encoder",
    "workers": "commands.workers",
    "analyze": "commands.analyze",
    "formats": "importing.formats",
    "exports": "commands.exports",
    "backups": "commands.backups",
    "pages": "requests.gets",
    "review": "rating.one_review",
    "snapshot": "rating.snapshot",
    "rating": "rating.everything",
    "matching": "matching.matching",
    "posts": "requests.posts",
    "annotating": "annotating.campaign",
    "tree": "administering.tree",
    "merges": "administering.merges",
    "uploads": "importing.upload",
    "learning": "learning.learning",
    "undo": "importing.undo",
}
# These do not depend on the site, and so run at one size only.
ONCE = {"commands", "encoder", "workers"}
# These run only when asked for.
SLOW = {"encoder", "workers"}

"""What importing and search agree on about addresses."""

SHORT_FORMS = {
    "street": "st", "road": "rd", "avenue": "ave", "av": "ave", "boulevard": "blvd", "drive": "dr", "lane": "ln",
    "place": "pl", "square": "sq", "court": "ct", "highway": "hwy", "parkway": "pkwy", "suite": "ste", "saint": "st",
    "north": "n", "south": "s", "east": "e", "west": "w",
}  # fmt: skip

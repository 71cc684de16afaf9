"""How much a file may hold. Each limit is far above real use, and is stated in docs/importing.md."""

REVIEW_LENGTH = 50_000  # characters; review sites stop at 4,000 to 20,000
NAME_LENGTH = 200
ROW_LENGTH = 4_000_000  # characters in one row, line or JSON record
COLUMNS = 5_000
NESTING = 32
UNPACKED_SIZE = 50 * 2**30
# Text packs about 4 to 1, and the most repetitive real tables about 50 to 1.
UNPACKED_RATIO = 200
UNPACKED_ALLOWANCE = 64 * 2**20  # what any archive may hold, whatever its ratio
WORKBOOK_SIZE = 2**30  # unpacked; a workbook's shared texts cannot be streamed
PHOTO_SIZE = 30 * 2**20

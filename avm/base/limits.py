"""The largest inputs accepted. Each is set well above what users bring; docs/limits.md lists them."""

MB = 1024 * 1024

TEXT_CHARS = 4_000
NAME_CHARS = 300
PAGE_BYTES = 10 * MB
PAGE_TAGS = 100_000
PAGE_DEPTH = 2_000
XML_DEPTH = 50
FEED_BYTES = 1024 * MB
TABLE_BYTES = 500 * MB
TABLE_ROWS = 2_000_000
TABLE_COLUMNS = 1_000
TABLE_CELLS = 50_000_000
EXPANDED_BYTES = 1024 * MB
# Of a workbook sent to a server, which has 512 MB. It may hold far more than a CSV of its size.
UPLOAD_EXPANDED_BYTES = 150 * MB
UPLOAD_ROWS = 200_000
UPLOAD_CELLS = 3_000_000
MODEL_BYTES = 1024 * MB
FETCH_SECONDS = 15
REDIRECTS = 5
PHOTO_BYTES = 25 * MB
PHOTO_PIXELS = 60_000_000

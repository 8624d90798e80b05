"""What one request may ask for."""

MAX_TEXT = 2_000  # characters; a paragraph
MAX_BODY = 32_768  # bytes; room for MAX_TEXT even if JSON spends twelve on each character
MAX_URL = 8_192  # bytes
MAX_HEAD = 65_536  # bytes of URL and headers; other programs on localhost set cookies too
MAX_RESULTS = 100
MAX_OBJECTS = 20
MAX_CONNECTIONS = 256
BODY_TIMEOUT = 10  # seconds

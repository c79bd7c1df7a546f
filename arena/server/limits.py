"""What one member or one address may ask of the server."""

from arena.file_tree.limits import MB

UPLOAD_BYTES = 25 * MB
UPLOADS_AN_HOUR = 60
GRACE_SECONDS = 120
"""An upload counts from its first byte, if the rest comes within this many seconds."""
CHANGES_AN_HOUR = 60
"""How often a member may change their alias or version."""
FAILED_SIGN_INS_A_MINUTE = 60
"""How many wrong tokens may come from one address, and as many wrong class codes."""
JOINS_A_MINUTE = 250
"""How many may join from one address. A whole lecture hall may share it."""
DOUBLE_CLICK_SECONDS = 5
"""A page that sends the same file again this soon makes no new version."""
BROWSERS = 10
"""In how many browsers one member may be signed in at once."""
IDLE_SECONDS = 30
"""When an unused connection is closed. Each browser holds several, and their number is limited."""
PROXY_IDLE_SECONDS = 150
"""The idle time on loopback, where a proxy connects. It must close first, or it may send an upload
just as we close. Caddy does so after 120 seconds."""

"""What one member or one address may ask of the server."""

from arena.file_tree.limits import MB

UPLOAD_BYTES = 25 * MB
UPLOADS_AN_HOUR = 60
STORED_BYTES = 500 * MB
"""For each member: uploads and their unpacked files. Equal files count once."""
CHANGES_AN_HOUR = 60
"""Of a member's alias or version."""
FAILED_SIGN_INS_A_MINUTE = 60
"""For each address."""
BROWSERS = 10
"""In which one member is signed in at once."""

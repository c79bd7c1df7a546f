"""The replies of a bot's process. They are plain data, because the sender is not trusted.

A byte below MARK is the index of a choice. MARK is followed by two bytes of length and a JSON
list, `[what, value]`. So no reply is longer than 64 KB.
"""

import json

MARK = 255
HEADER = 3
END_OF_FORK = b"\0the fork has ended\n"
"""What the referee sends after a forked game, to mark the end of what the fork left unread."""


def encode(what: str, value: object = None) -> bytes:
    body = json.dumps([what, value]).encode()
    return bytes([MARK]) + len(body).to_bytes(2, "big") + body


def decode(buffer: bytearray) -> tuple[str, object] | None:
    """Take the first reply off the buffer, if it is all there. Nonsense raises ValueError."""
    if buffer and buffer[0] != MARK:
        return "choice", buffer.pop(0)
    end = HEADER + int.from_bytes(buffer[1:HEADER], "big")
    if len(buffer) < end:
        return None
    try:
        what, value = json.loads(buffer[HEADER:end])
    except (TypeError, RecursionError) as error:
        raise ValueError from error
    del buffer[:end]
    return str(what), value

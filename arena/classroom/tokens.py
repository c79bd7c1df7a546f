"""Members' tokens, and the browsers that are signed in with them. Only hashes are stored."""

import secrets
from hashlib import sha256
from pathlib import Path
from sqlite3 import Connection

from arena.classroom import writing
from arena.classroom.database import transaction
from arena.classroom.records import Member, read_member, read_meta


def hash_of(secret: str) -> str:
    """Hash a token, a key or a class code. Each is random, so it needs no salt or slow hash."""
    return sha256(secret.strip().encode(errors="replace")).hexdigest()


def give_token(db: Connection, member: int) -> str:
    """Return a new token, which replaces all that the member has."""
    end_tokens(db, member)
    token = f"quack_{secrets.token_hex(24)}"
    db.execute("INSERT INTO tokens VALUES (?, ?)", (hash_of(token), member))
    return token


def end_tokens(db: Connection, member: int) -> None:
    theirs = "token_hash IN (SELECT token_hash FROM tokens WHERE member = ?)"
    for table in ("sign_ins", "tokens"):
        db.execute(f"DELETE FROM {table} WHERE {theirs}", [member])


def cookie_secret(folder: Path) -> str:
    """Return what the server signs cookies with. It alone lets nobody in."""
    with transaction(folder, write=True) as db:
        if not read_meta(db, "cookie secret"):
            writing.set_meta(db, "cookie secret", secrets.token_hex())
        return read_meta(db, "cookie secret")


def sign_in(folder: Path, token: str, most_browsers: int) -> str:
    """Return a key for a browser's cookie, which holds for as long as the token does."""
    key, token_hash = secrets.token_urlsafe(), hash_of(token)
    with transaction(folder, write=True) as db:
        db.execute("INSERT INTO sign_ins VALUES (?, ?)", (hash_of(key), token_hash))
        db.execute(
            "DELETE FROM sign_ins WHERE rowid IN (SELECT rowid FROM sign_ins WHERE token_hash = ? "
            "ORDER BY rowid DESC LIMIT -1 OFFSET ?)",
            (token_hash, most_browsers),
        )
    return key


def sign_out(folder: Path, key: str) -> None:
    with transaction(folder, write=True) as db:
        db.execute("DELETE FROM sign_ins WHERE key_hash = ?", [hash_of(key)])


def signed_in_with(folder: Path, key: str) -> Member | None:
    owner = "SELECT member FROM tokens JOIN sign_ins USING (token_hash) WHERE key_hash = ?"
    with transaction(folder) as db:
        return read_member(db, f"member = ({owner})", hash_of(key))

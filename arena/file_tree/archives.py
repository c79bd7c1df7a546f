"""Reads a zip as a folder, and makes one. Nothing is unpacked to disk."""

import io
import re
import struct
import unicodedata
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import IO

from arena.file_tree import limits
from arena.file_tree.limits import Refused, ZipOverLimit
from arena.file_tree.names import ENVIRONMENT_SIGNS, is_ignored, is_zip
from arena.file_tree.nodes import File, Folder, Gap, Node
from arena.text.decoding import encoding_of

_ENCRYPTED, _UTF8_NAME = 0x1, 0x800
_UNICODE_PATH_FIELD = 0x7075
_CODE_PAGES = ("cp437", "cp932", "cp949", "gb18030")
"""The encodings in which Windows writes a zip's names in America, Japan, Korea and China."""
_LINK_MODE = 0o12
_DAMAGE = (zipfile.BadZipFile, zlib.error, struct.error, EOFError, OSError, ValueError)
_UNSUPPORTED = (NotImplementedError, OverflowError)

Parts = tuple[str, ...]


def zipped(files: Iterable[tuple[str, str | bytes]], dated: bool = True) -> bytes:
    """Make a zip from each file's path and content. Without dates, equal files give equal zips."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for path, content in files:
            name = path if dated else zipfile.ZipInfo(path)
            archive.writestr(name, content, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def as_folder(node: Node) -> Folder | None:
    """Return the folder, or open the zip as one; None for anything else. May raise Refused."""
    if isinstance(node, File) and is_zip(node.name):
        return _Archive(node).folder((), node.name[: -len(".zip")], node.origin)
    return node if isinstance(node, Folder) else None


class _Archive:
    def __init__(self, file: File) -> None:
        if file.zips_around >= limits.ZIP_DEPTH:
            raise ZipOverLimit(
                f"{file.origin} is too deep: the limit is {limits.ZIP_DEPTH} zips inside each "
                "other. Hand in one zip with the bot in it."
            )
        self._file = file
        self._stream = (
            io.BytesIO(file.read(limits.INNER_ZIP_BYTES)) if file.zips_around else file.open()
        )
        try:
            if _stated_members(self._stream) > limits.MOST_MEMBERS:
                raise self._over_limit(f"{limits.MOST_MEMBERS:,} members")
            self._zip = zipfile.ZipFile(self._stream)
        except (*_DAMAGE, *_UNSUPPORTED):
            raise self._damaged() from None
        self._names: dict[Parts, set[str]] = defaultdict(set)
        self._members: dict[Parts, zipfile.ZipInfo] = {}
        self._index()

    def __del__(self) -> None:
        # Its folders and files are lazy, so it stays open for as long as any of them lives.
        if hasattr(self, "_stream"):
            self._stream.close()

    def _index(self) -> None:
        members = self._zip.infolist()
        listed = list(zip(map(_parts, _decoded_names(members)), members, strict=True))
        environments = {
            parts[: parts.index(sign)]
            for parts, _ in listed
            for sign in ENVIRONMENT_SIGNS
            if sign in parts[1:]
        }
        size = 0
        for parts, info in listed:
            # Cut very deep paths short: `Folder.walk` refuses them anyway.
            parts = parts[: 3 * limits.FOLDER_DEPTH]
            for depth, part in enumerate(parts):
                self._names[parts[:depth]].add(part)
                if is_ignored(part) or parts[: depth + 1] in environments:
                    break
            else:
                if info.orig_filename.endswith(("/", "\\")):
                    self._names.setdefault(parts, set())
                elif parts:
                    self._members[parts] = info
                    # Not counted: an oversized file, which stops only its own entry, and an inner
                    # zip, which may be mostly ignored files.
                    if info.file_size <= limits.ENTRY_BYTES and not is_zip(parts[-1]):
                        size += info.file_size
                if excess := limits.excess_of_download(len(self._members), size):
                    raise self._over_limit(excess)

    def folder(self, parts: Parts, name: str, origin: str) -> Folder:
        listing = partial(self._list, parts, origin)
        return Folder(name, origin, listing, self._names[parts].__contains__)

    def _list(self, parent: Parts, parent_origin: str) -> Iterator[Node]:
        for name in sorted(self._names[parent]):
            parts, origin = (*parent, name), f"{parent_origin}/{name}"
            if parts in self._names:
                yield self.folder(parts, name, origin)
            if info := self._members.get(parts):
                if info.external_attr >> 28 == _LINK_MODE:
                    yield Gap(name, origin)
                else:
                    opener = partial(self._open, info)
                    yield File(name, origin, info.file_size, opener, self._file.zips_around + 1)

    def _open(self, info: zipfile.ZipInfo) -> IO[bytes]:
        if info.flag_bits & _ENCRYPTED:
            raise Refused(f"{self._file.origin} has a password. Hand in a zip without one.")
        # Of the other methods, zipfile cannot bound what a few bytes unpack to.
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise Refused(
                f"{self._file.origin} is compressed with an unusual method. "
                "Zip it again with the usual one, Deflate."
            )
        try:
            with self._zip.open(info) as member:
                return io.BytesIO(member.read(info.file_size + 1))
        except (*_DAMAGE, *_UNSUPPORTED):
            raise self._damaged() from None

    def _damaged(self) -> Refused:
        return Refused(
            f"{self._file.origin} is damaged, or is not a zip. Zip or download it again."
        )

    def _over_limit(self, excess: str) -> ZipOverLimit:
        return ZipOverLimit(limits.over_limit_message(self._file.origin, excess))


def _stated_members(stream: IO[bytes]) -> int:
    """Read a large zip's member count from its end record, without listing them. 0 if small."""
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - 2**17))
    record = re.search(rb"PK\x06\x06.{28}(.{8}).{16}PK\x06\x07", stream.read(), re.DOTALL)
    return int.from_bytes(record[1], "little") if record else 0


def _decoded_names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Decode the members' names. Unknown encodings get one guess together, which is surer."""
    names = [_name(info) for info in members]
    unknown = b"\n".join(name for name in names if isinstance(name, bytes))
    encoding = encoding_of(unknown, _CODE_PAGES) if unknown else ""
    return [name if isinstance(name, str) else name.decode(encoding, "replace") for name in names]


def _name(info: zipfile.ZipInfo) -> str | bytes:
    """Return the member's name, as bytes if its encoding is unknown."""
    if info.orig_filename.isascii() or info.flag_bits & _UTF8_NAME:
        return info.orig_filename
    raw = info.orig_filename.encode("cp437")
    try:
        return _unicode_path(info.extra) or raw.decode()  # macOS writes UTF-8, and does not say so.
    except UnicodeDecodeError:
        return raw


def _parts(name: str) -> Parts:
    """Split a member's name into steps, dropping any that lead out of the zip."""
    name = re.sub(r"^[A-Za-z]:(?=/)", "", unicodedata.normalize("NFC", name).replace("\\", "/"))
    return tuple(part for part in name.split("/") if part not in ("", ".", ".."))


def _unicode_path(extra: bytes) -> str:
    """Return the UTF-8 copy of the name that many archivers add, or an empty string."""
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        if kind == _UNICODE_PATH_FIELD:
            return extra[9 : 4 + size].decode("utf-8", "replace")
        extra = extra[4 + size :]
    return ""

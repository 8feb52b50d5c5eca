"""Zip, tar, gzip, bzip2 and xz: streamed, and never unpacked to the names inside them."""

import bz2
import gzip
import lzma
import tarfile
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any, cast

from swiftish.archives import limits
from swiftish.archives.message import Unreadable
from swiftish.archives.part import Part, metered

DAMAGE = (EOFError, zlib.error, lzma.LZMAError, gzip.BadGzipFile, tarfile.TarError, zipfile.BadZipFile)
_COMPRESSED: dict[bytes, Callable[[Any], Any]] = {
    b"\x1f\x8b\x08": gzip.open,
    b"BZh91AY": bz2.open,
    b"\xfd7zXZ": lzma.open,
}
SQLITE = b"SQLite format 3\0"
_SQLITE_LOGS = (b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_DOCUMENTS = {"[Content_Types].xml", "mimetype", "META-INF/MANIFEST.MF"}  # what Office files, e-books and apps hold


def unpacked(part: Part, allowance: limits.Allowance, report: Callable[[int], None], depth: int = 0) -> Iterator[Part]:
    """The files in a container and in those inside it; of any other file, itself. Each is readable until the next."""
    if part.magic.startswith((b"PK\3\4", b"PK\5\6")):
        members = _zip(part, allowance, report)
    elif part.magic[257:263] in (b"ustar\0", b"ustar "):
        members = _tar(part, allowance)
    elif opener := next((opener for magic, opener in _COMPRESSED.items() if part.magic.startswith(magic)), None):
        members = _decompressed(part, opener(part).read, allowance)
    else:
        yield part
        return
    if depth == limits.CONTAINER_DEPTH:
        raise Unreadable(f"has containers nested over {limits.CONTAINER_DEPTH} deep, the limit; unpack it yourself")
    for member in _with_logs(members):
        if "__MACOSX" not in member.name.parts and not member.name.name.startswith("._"):
            yield from unpacked(member, allowance, report, depth + 1)


@contextmanager
def on_disk(part: Part) -> Iterator[Path]:
    """The part as a real file, for formats that cannot be streamed. A copy is private, and gone afterwards."""
    if part.path:
        yield part.path
        return
    with tempfile.TemporaryDirectory(prefix="swiftish-") as folder:
        path = Path(folder, "part")
        _copy(part, path)
        yield path


def _with_logs(members: Iterator[Part]) -> Iterator[Part]:
    """Databases come last, as real files with their `-wal` beside them: the newest messages are only there."""
    with ExitStack() as cleanup:
        folder, databases = "", dict[str, Path]()
        for member in members:
            is_log = member.magic.startswith(_SQLITE_LOGS) and member.name.name.endswith("-wal")
            if not is_log and not member.magic.startswith(SQLITE):
                yield member
                continue
            folder = folder or cleanup.enter_context(tempfile.TemporaryDirectory(prefix="swiftish-"))
            name = str(member.name).removesuffix("-wal") if is_log else str(member.name)
            path = databases.setdefault(name, Path(folder, str(len(databases))))
            _copy(member, Path(f"{path}-wal") if is_log else path)
        for name, path in databases.items():
            if path.exists():
                with path.open("rb") as file:
                    yield Part(name, file.read, path.stat().st_size, path)


def _copy(part: Part, path: Path) -> None:
    with path.open("wb") as copy:
        copy.writelines(iter(lambda: part.read(limits.MB), b""))


def _zip(part: Part, allowance: limits.Allowance, report: Callable[[int], None]) -> Iterator[Part]:
    try:
        with on_disk(part) as path, zipfile.ZipFile(path) as archive:
            if _DOCUMENTS.intersection(archive.namelist()):
                yield Part(str(part.name), lambda size: b"")
                return
            files = [info for info in archive.infolist() if not info.is_dir()]
            allowance.spend(sum(info.file_size for info in files), len(files))  # zipfile holds each to its stated size
            for info in files:
                if info.flag_bits & 1:
                    raise Unreadable("is locked with a password; unpack it first")
                packing = info.compress_size / max(1, info.file_size) if part.path else 0
                with archive.open(info) as member:
                    read = metered(member.read, lambda size, packing=packing: report(int(size * packing)))  # type: ignore[misc]
                    yield Part(f"{part.name}/{info.filename}", read, info.file_size)
    except (NotImplementedError, UnicodeDecodeError) as error:
        raise Unreadable(f"is a kind of zip that cannot be read ({error}); unpack it first") from error


def _tar(part: Part, allowance: limits.Allowance) -> Iterator[Part]:
    with tarfile.open(fileobj=cast(IO[bytes], part), mode="r|", bufsize=65_536) as archive:
        for info in archive:
            allowance.spend(0, 1)
            if info.isfile() and not info.issparse() and (member := archive.extractfile(info)):
                yield Part(f"{part.name}/{info.name}", member.read, info.size)


def _decompressed(part: Part, read: Callable[[int], bytes], allowance: limits.Allowance) -> Iterator[Part]:
    inner = Part(str(part.name.with_name(part.name.stem)), metered(read, allowance.spend))
    yield inner
    while inner.magic[257:262] == b"ustar" and inner.read(limits.MB):
        pass  # tar stops short of the checksum, which is what shows a damaged download

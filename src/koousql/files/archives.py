"""Zip files, which are unpacked and then read as folders."""

import lzma
import shutil
import zipfile
import zlib
from pathlib import Path

from koousql.files import limits
from koousql.files.encodings import decode
from koousql.files.source import Source

# RuntimeError stands for a password or an unknown method.
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)
_UTF_8_NAME = 0x800


def unpack(source: Source, folder: Path) -> None:
    try:
        with source.open_bytes() as stream, zipfile.ZipFile(stream) as archive:
            members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
            # No member is read beyond the size that it declares.
            size = sum(member.file_size for member in members)
            if limits.expands_too_far(source.size, size):
                raise source.error(None, *limits.EXPANDS_TOO_FAR)
            if size > shutil.disk_usage(folder).free:
                raise source.error(
                    None, "there is no room to unpack it.", "Free some disk, or name another with --temp-dir."
                )
            written = set()
            for member in members:
                member.filename = _name_of(member)
                if not member.filename.strip("/.") or "\0" in member.filename:
                    raise zipfile.BadZipFile("a file in it has no proper name")
                written.add(Path(archive.extract(member, folder)))
        if len(members) > len({path.stat().st_ino or path for path in written}):
            raise source.error(None, "holds two files of the same name.", "Unpack it, and rename one.")
    except ZIP_ERRORS as error:
        reason = "it has a password" if "password" in str(error) else error
        raise source.error(
            None, f"cannot be unpacked: {reason}.", "Download it again, or unpack it yourself."
        ) from None


def _name_of(member: zipfile.ZipInfo) -> str:
    """Japanese Windows writes names in cp932, and macOS in UTF-8, without saying so."""
    name = member.orig_filename
    return (name if member.flag_bits & _UTF_8_NAME else decode(name.encode("cp437"))).replace("\\", "/")

"""How much is too much. Each limit is well above what people's archives hold, and is listed in docs/archives.md."""

from swiftish.archives.message import Unreadable

MB = 1 << 20

WHOLE_FILE = 1024 * MB  # text, chats and JSON are read whole; mailboxes and SMS backups stream, at any size
MESSAGE = 100 * MB  # one mail or MMS, with its attachments
BODY = 1 * MB  # the text of one mail
CONTAINER_DEPTH = 4  # a .tar.gz is two
FOLDER_DEPTH = 64
MEMBERS = 1_000_000  # files in one container
EXPANSION = 250  # mail and chats shrink about tenfold
FREE_EXPANSION = 64 * MB  # up to here, any ratio will do


class Allowance:
    """The bytes and files that one container, with all those inside it, may still unpack to."""

    def __init__(self, size: int) -> None:
        self._bytes = max(FREE_EXPANSION, EXPANSION * size)
        self._members = MEMBERS

    def spend(self, size: int, members: int = 0) -> None:
        self._bytes -= size
        self._members -= members
        if self._bytes < 0:
            raise Unreadable(
                f"unpacks to over {EXPANSION} times its size, the limit; unpack it yourself if you trust it"
            )
        if self._members < 0:
            raise Unreadable(f"holds over {MEMBERS:,} files, the limit; unpack the ones you want")

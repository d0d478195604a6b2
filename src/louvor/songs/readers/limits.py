"""How large an input may be. Each limit is far above real use, and is checked before the work."""

from louvor.errors import InputError

MB = 1_000_000
LARGEST_FILE = 4_000 * MB  # a table that is read row by row, or an archive
LARGEST_LOADED = 500 * MB  # a file that is held whole: JSON, a workbook, Word, PowerPoint
LARGEST_PART = 50 * MB  # the text of a Word document or of one slide, with its markup
LARGEST_SHEET = 10 * MB  # a text or XML file of lyrics, or one row of a table
MOST_COLUMNS = 2_000
MOST_MEMBERS = 500_000
DEEPEST_ARCHIVE = 3
FREE_EXPANSION = 64 * MB  # below this, an archive may expand by any factor
MOST_EXPANSION = 100  # lyrics compress about four times


def check_size(size: int, limit: int, what: str = "it") -> None:
    """Raise if `size` bytes are more than `limit`."""
    if size > limit:
        raise InputError(f"{what} is larger than the limit of {limit // MB:,} MB")


class Allowance:
    """What a file on disk may expand to, with all the archives inside it together."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.spent = 0

    def spend(self, size: int, packed: int | None = None) -> None:
        """Count `size` more unpacked bytes, which came from the first `packed` bytes of the file."""
        self.spent += size
        check_size(self.spent, LARGEST_FILE, "unpacked, it")
        if self.spent > max(FREE_EXPANSION, MOST_EXPANSION * (packed or self.size)):
            raise InputError(f"it expands past the limit of {MOST_EXPANSION} times its size")

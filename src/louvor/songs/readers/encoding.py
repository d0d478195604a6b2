"""Choosing a text file's encoding."""

import codecs
import re
from typing import IO

from louvor.errors import InputError

_CHUNK = 1 << 16
_UTF8_ACCENT = re.compile(rb"\xc3[\xa1-\xaa\xad\xb3-\xb5\xba]")
ADVICE = "save it again as UTF-8"


def encoding_of(file: IO[bytes]) -> str:
    """UTF-8, UTF-16, UTF-32 or cp1252, judged from the first part of `file` that is not plain ASCII."""
    while (sample := file.read(_CHUNK)) and sample.isascii() and b"\0" not in sample:
        pass
    sample += file.read(4)
    wide = sample.count(0) > len(sample) / 10
    try:
        if not wide:  # most files end here, and the detector takes longer than classifying a song
            codecs.utf_8_decode(sample, "strict", len(sample) < _CHUNK)
            return "utf-8"
    except UnicodeDecodeError:
        if _UTF8_ACCENT.search(sample):  # as cp1252, every accent would come out wrong
            raise InputError(f"it mixes UTF-8 with another encoding; {ADVICE}") from None
    from charset_normalizer import from_bytes

    # Left to try every encoding, the detector misreads short Portuguese texts. Chords and tabs
    # look like noise to it, hence the threshold.
    among = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"] if wide else ["cp1252"]
    best = from_bytes(sample, cp_isolation=among, threshold=0.5 if wide else 10, enable_fallback=False).best()
    if best is None or (wide and "\0" in str(best)):
        raise InputError("it is not text in UTF-8, UTF-16 or cp1252")
    return best.encoding

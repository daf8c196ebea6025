"""How much memory this process's objects take, and giving back what they no longer need."""

import ctypes
import sys

BYTES_PER_BLOCK = 175
"""Measured on compiled game data, as resident memory over Python's count of blocks."""

_malloc_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def in_use() -> int:
    """An estimate in bytes. Unlike resident memory, it falls as soon as objects are freed."""
    return sys.getallocatedblocks() * BYTES_PER_BLOCK


def give_back() -> None:
    """Parsing XML briefly takes ten times the file's size, which glibc would otherwise keep."""
    if _malloc_trim:
        _malloc_trim(0)

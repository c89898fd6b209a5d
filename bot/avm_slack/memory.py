"""Keeps a long-running, many-threaded process from holding memory that it has finished with."""

import ctypes
import os
import platform

# From glibc's malloc.h.
M_MMAP_THRESHOLD = -3
M_ARENA_MAX = -8
# glibc's own starting threshold. Left alone it rises, and large freed arrays then stay in the heap.
MMAP_BYTES = 128 * 1024


def share_one_heap() -> None:
    """Otherwise each thread, and Arrow, keeps a heap of its own: about 75 MB more after a large table."""
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    if platform.libc_ver()[0] == "glibc":
        libc = ctypes.CDLL(None)
        libc.mallopt(M_ARENA_MAX, 1)
        libc.mallopt(M_MMAP_THRESHOLD, MMAP_BYTES)

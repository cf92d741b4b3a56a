"""Writes beside each part a twin whose records are not deflated, for the fuzzer to change."""
import struct
import sys
import zlib
from pathlib import Path

FRAME = struct.Struct("qQQQ")
PRESET = -2**63 + 1  # it has a fuzzer of its own

for path in sys.argv[1:]:
    part = Path(path).read_bytes()
    twin, at = part[:16], 16
    while at < len(part):
        index, size, stored, _ = FRAME.unpack_from(part, at)
        record = part[at + FRAME.size:][:stored]
        at += FRAME.size + stored
        if size != stored and index != PRESET and size < 20000:
            record = zlib.decompress(record, -15)
        twin += FRAME.pack(index, size, len(record), 0) + record
    Path(path + ".unpacked").write_bytes(twin)

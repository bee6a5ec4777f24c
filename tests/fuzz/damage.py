"""Seeded damage to sound files. DUCLAB_FUZZ_FACTOR=100 makes every run a hundred times as long."""

import os
import random

FACTOR = int(os.environ.get("DUCLAB_FUZZ_FACTOR", "1"))
SPLINTERS = [
    *(bytes([byte]) for byte in b"<>&\"',;|\t\n\r\0\x81\xff{}[]()-09/\\"),
    *[b"\\u0000", b"\\ud800", b"&#0;", b"&#xD800;", b"9" * 5000, b"9" * 20, b"x" * 300, b"1e999", b"null"],
    *[b"\xff\xfe", "²ſİ٣".encode()],
]


def damaged_copies(data, rounds):
    chance = random.Random(data)
    for _ in range(rounds * FACTOR):
        copy = bytearray(data)
        for _ in range(chance.randint(1, 3)):
            start, other = chance.randrange(len(copy) + 1), chance.randrange(len(copy) + 1)
            borrowed = copy[other : other + chance.choice([4, 20, 100])]
            splinter = chance.choice([b"", chance.choice(SPLINTERS), chance.randbytes(1), borrowed])
            copy[start : start + chance.choice([0, 1, len(splinter), 8])] = splinter
        yield bytes(copy)

"""Inputs that the tests can make again, and results small enough to store."""

import base64
import os
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Json = dict[str, Any]

PHOTOS = ("astronaut", "coffee")
PROBES = 48
PROBE_STRIDE = 1_000_003  # A prime, so that the probes of a small result visit all of it.


def noise(dims: list[int], type: str = "uint8") -> tuple[Json, np.ndarray]:
    """Hashed bytes, or floats in [0, 1] made of them. The number of elements is the seed."""
    count = int(np.prod(dims))
    h = (np.arange(count, dtype=np.uint32) + np.uint32(count)) * np.uint32(0x9E3779B1)
    h = (h ^ (h >> 15)) * np.uint32(0x85EBCA6B)
    values = (h >> 24).astype(np.uint8).reshape(dims)
    return {"type": type, "dims": dims}, values if type == "uint8" else (values / 255).astype(type)


def photo(name: str, type: str = "uint8") -> tuple[Json, np.ndarray]:
    """A photo as [height, width, 4] RGBA."""
    path = Path(os.environ["TENSORWARP_TEST_DATA"], "photos", f"{name}.png")
    values = np.array(Image.open(path).convert("RGBA"))
    source = {"type": type, "dims": list(values.shape), "photo": name}
    return source, values if type == "uint8" else (values / 255).astype(type)


@dataclass
class Case:
    group: str  # One row of the table of errors.
    call: str
    source: Json
    options: Json
    result: np.ndarray
    tolerance: float  # 0 for bit for bit.

    def stored(self, whole: bool) -> Json:
        flat = np.ascontiguousarray(self.result).ravel()
        entry = {"group": self.group, "call": self.call, "input": self.source}
        entry |= {"options": self.options, "dims": list(self.result.shape)}
        if whole:
            return entry | {"float32": base64.b64encode(flat.astype("<f4")).decode()}
        if self.tolerance == 0:
            return entry | {"crc32": zlib.crc32(flat)}
        probes = flat[np.arange(min(PROBES, flat.size)) * PROBE_STRIDE % flat.size]
        return entry | {
            "tolerance": self.tolerance,
            "probes": [round(v, 7) for v in probes.tolist()],
        }

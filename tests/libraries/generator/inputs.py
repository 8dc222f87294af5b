"""The inputs that every library resizes."""

from collections.abc import Iterator

import numpy as np
from cases import PHOTOS, Case, Json, noise, photo

# Height, width and channels, then the new height and width.
SHAPES = [
    ([13, 17, 3], [6, 8]),
    ([3, 4, 1], [6, 7]),
    ([26, 14, 4], [46, 10]),
    ([37, 150, 3], [37, 61]),
    ([50, 34, 1], [1, 82]),
    ([180, 321, 3], [71, 129]),
]
# Where the libraries' float32 coordinates are coarse.
LONG_SHAPES = [
    ([5, 3840, 1], [4, 1333]),
    ([2160, 6, 1], [799, 5]),
    ([4, 1920, 3], [3, 224]),
    ([1080, 4, 1], [2047, 3]),
    ([3, 1279, 1], [5, 3841]),
    ([3, 4032, 1], [2, 3001]),
]
SCALES = [([20, 30, 3], [0.7, 1.55]), ([9, 25, 1], [2.05, 1.02]), ([70, 90, 1], [1.01, 0.83])]
FLOAT_TOLERANCE = 1e-4

Sample = tuple[Json, np.ndarray, Json]


def samples(type: str, scales: bool = False) -> Iterator[Sample]:
    """[height, width, channels] inputs, each with the sizes or scales to give it."""
    for dims, sizes in SHAPES:
        yield *noise(dims, type), {"sizes": sizes}
    for dims, factors in SCALES if scales else []:
        yield *noise(dims, type), {"scales": factors}
    for name, sizes in zip(PHOTOS, ([224, 224], [513, 769])):
        yield *photo(name, type), {"sizes": sizes}


def resize_case(like: str, source: Json, options: Json, y: np.ndarray, tolerance: float) -> Case:
    flags = [name for name, value in options.items() if value is True]
    group = " ".join([like, source["type"], options["mode"], *flags])
    return Case(group, "resize", source, {"like": like} | options, y, tolerance)

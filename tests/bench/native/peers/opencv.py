from math import prod

import cv2
import numpy as np

VERSION = cv2.__version__
MOST_CHANNELS = 128
INTERPOLATED_TYPES = ["uint8", "uint16", "int16", "float32", "float64"]
TYPES = [*INTERPOLATED_TYPES, "int8", "int32"]
FILTERS = {
    "floor": cv2.INTER_NEAREST,
    "centre": cv2.INTER_NEAREST_EXACT,
    "linear": cv2.INTER_LINEAR,
    "cubic": cv2.INTER_CUBIC,
}

cv2.setNumThreads(1)


def each_image(images, shape, step):
    """Has `step` write each image's result straight into one new array."""
    sources = list(images)

    def run():
        y = np.empty((len(sources), *shape), images.dtype)
        for source, target in zip(sources, y):
            step(source, target)
        return y

    return run


def resize(row, x):
    images, name = row["images"], row["filter"]["common"]
    if not images or not name or images["channels"] > MOST_CHANNELS:
        return
    if name in ("linear", "cubic") and row["type"] not in INTERPOLATED_TYPES:
        return
    size, flag = (images["toWidth"], images["toHeight"]), FILTERS[name]
    yield each_image(
        x.reshape(-1, images["height"], images["width"], images["channels"]),
        (*reversed(size), images["channels"]),
        lambda source, target: cv2.resize(source, size, target, 0, 0, flag),
    )


def grid_sample(row, x, grid):
    """Nearest only: to interpolate, `remap` first rounds positions to a 32nd of a pixel."""
    options = row["options"]
    if options.get("mode") != "nearest" or x.ndim != 4 or len(x) != 1:
        return
    aligned = options.get("alignCorners", False)
    border = {
        "zeros": cv2.BORDER_CONSTANT,
        "border": cv2.BORDER_REPLICATE,
        "reflection": cv2.BORDER_REFLECT_101 if aligned else cv2.BORDER_REFLECT,
    }[options.get("paddingMode", "zeros")]
    height, width = x.shape[2:]
    to_pixels = np.array([[width - aligned, 0, width - 1], [0, height - aligned, height - 1]]) / 2

    def run():
        places = cv2.transform(grid[0], to_pixels)
        return each_image(
            x[0],
            grid.shape[1:3],
            lambda plane, target: cv2.remap(plane, places, None, cv2.INTER_NEAREST, target, border),
        )()

    yield run


def tile(row, x):
    if images := row["images"]:
        down, across = images["toHeight"] // images["height"], images["toWidth"] // images["width"]
        yield each_image(
            x.reshape(images["count"], images["height"], -1),
            (images["toHeight"], images["toWidth"] * images["channels"]),
            lambda source, target: cv2.repeat(source, down, across, target),
        )


def concat(row, *xs):
    parts = [x.reshape(prod(x.shape[: row["options"]["axis"]]), -1) for x in xs]
    join = cv2.merge if all(part.shape[1] == 1 for part in parts) else cv2.hconcat
    yield lambda: join(parts)


def bytes_of(array):
    return array.tobytes()


def ways(row, arrays):
    if row["type"] in TYPES:
        others = {"gridSample": grid_sample, "tile": tile, "concat": concat}
        yield from others.get(row["op"], resize)(row, *arrays)

"""What each library's resize, and PyTorch's gradient of it, gives."""

import json
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import cv2
import numpy as np
import tensorflow as tf
import torch
from cases import PHOTOS, Case, Json, noise, photo
from PIL import Image, ImageOps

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


def pillow() -> Iterator[Case]:
    modes = ("nearest", "box", "bilinear", "hamming", "bicubic", "lanczos")
    for type, mode in product(("uint8", "float32"), modes):
        tall = (*noise([505, 5, 1], type), {"sizes": [9, 3]})
        for source, x, extent in [
            *samples(type),
            tall,
            (*noise([25, 35, 1], type), {"scales": [0.5, 0.5]}),
        ]:
            resample = Image.Resampling[mode.upper()]
            bands = [Image.fromarray(x[..., c]) for c in range(x.shape[2])]
            if "sizes" in extent:
                bands = [band.resize(extent["sizes"][::-1], resample) for band in bands]
            else:
                bands = [ImageOps.scale(band, extent["scales"][0], resample) for band in bands]
            exact = type == "uint8" or mode == "nearest"
            yield resize_case(
                "pillow", source, {"mode": mode} | extent, np.stack(bands, -1), 0 if exact else 1e-6
            )


def opencv() -> Iterator[Case]:
    for type, mode in product(
        ("uint8", "float32"), ("nearest", "linear", "cubic", "area", "lanczos4")
    ):
        halved = (*noise([40, 66, 3], type), {"sizes": [20, 33]})
        for source, x, extent in [*samples(type, scales=True), halved]:
            size = extent["sizes"][::-1] if "sizes" in extent else None
            fy, fx = extent.get("scales", (0, 0))
            y = cv2.resize(
                x, size, fx=fx, fy=fy, interpolation=getattr(cv2, f"INTER_{mode.upper()}")
            )
            exact = mode == "nearest" or (type, mode) == ("uint8", "linear")
            tolerance = 0 if exact else 1 if type == "uint8" else FLOAT_TOLERANCE
            yield resize_case(
                "opencv", source, {"mode": mode} | extent, np.atleast_3d(y), tolerance
            )


def interpolate(x: torch.Tensor, options: Json) -> torch.Tensor:
    return torch.nn.functional.interpolate(
        x,
        size=options.get("sizes"),
        scale_factor=options.get("scales"),
        mode=options["mode"],
        align_corners=options.get("alignCorners"),
        antialias=options.get("antialias", False),
    )


FLAGS = ({}, {"alignCorners": True}, {"antialias": True}, {"alignCorners": True, "antialias": True})
TORCH_FILTERS = [{"mode": mode} | flags for mode in ("bilinear", "bicubic") for flags in FLAGS]
TORCH_MODES = [{"mode": mode} for mode in ("nearest", "nearest-exact", "area")] + TORCH_FILTERS
# Signals and volumes.
TORCH_RANKS = [
    (dims, {"mode": mode, "sizes": sizes} | flags)
    for dims, sizes, linear in (
        ([2, 1, 29], [11], "linear"),
        ([1, 1, 3, 7, 4], [5, 3, 3], "trilinear"),
    )
    for mode, flags in (
        (linear, {}),
        (linear, {"alignCorners": True}),
        ("nearest", {}),
        ("area", {}),
    )
]


def pytorch() -> Iterator[Case]:
    for type, modes in (("float32", TORCH_MODES), ("uint8", TORCH_FILTERS)):
        for mode, (source, x, extent) in product(modes, samples(type, scales=True)):
            planar = torch.from_numpy(x).permute(2, 0, 1)[None].contiguous()
            y = interpolate(planar, mode | extent)[0].permute(1, 2, 0).numpy()
            exact = type == "uint8" or "nearest" in mode["mode"]
            yield resize_case(
                "pytorch",
                source,
                mode | extent | {"axes": [0, 1]},
                y,
                0 if exact else FLOAT_TOLERANCE,
            )
    planar_images = [([1, 2, 9, 11], mode | {"sizes": [4, 6]}) for mode in TORCH_MODES]
    for dims, options in TORCH_RANKS + planar_images:
        source, x = noise(dims, "float32")
        y = interpolate(torch.from_numpy(x), options).numpy()
        yield resize_case(
            "pytorch", source, options, y, 0 if "nearest" in options["mode"] else FLOAT_TOLERANCE
        )


def gradients() -> Iterator[Case]:
    extents = [
        ([1, 1, 6, 8], {"sizes": [13, 11]}),
        ([1, 2, 19, 23], {"sizes": [7, 30]}),
        ([1, 1, 6, 8], {"scales": [0.6, 1.7]}),
    ]
    images = [(dims, mode | extent) for mode in TORCH_MODES for dims, extent in extents]
    for dims, options in images + TORCH_RANKS:
        x = torch.zeros(dims, requires_grad=True)
        y = interpolate(x, options)
        source, dy = noise(list(y.shape), "float32")
        y.backward(torch.from_numpy(dy))
        options = {"like": "pytorch", "inputDims": dims} | options
        yield Case("pytorch autograd", "resizeGrad", source, options, x.grad.numpy(), 1e-5)


def tensorflow() -> Iterator[Case]:
    modes = [{"mode": "nearest"}, {"mode": "area"}] + [
        {"mode": mode} | flags
        for mode in ("bilinear", "bicubic", "lanczos3", "lanczos5")
        for flags in ({}, {"antialias": True})
    ]
    for mode, (source, x, extent) in product(modes, samples("float32")):
        y = tf.image.resize(x, extent["sizes"], mode["mode"], antialias="antialias" in mode).numpy()
        yield resize_case(
            "tensorflow",
            source,
            mode | extent,
            y,
            0 if mode["mode"] == "nearest" else FLOAT_TOLERANCE,
        )


def tfjs() -> Iterator[Case]:
    script = Path(__file__).with_name("tfjs.mjs")
    flag_sets = ({}, {"alignCorners": True}, {"halfPixelCenters": True})
    for mode, flags, (source, x, extent) in product(
        ("nearest", "bilinear"), flag_sets, samples("float32")
    ):
        options = {"mode": mode} | flags | extent
        command = ["node", str(script), json.dumps(options | {"dims": source["dims"]})]
        output = subprocess.run(
            command, input=x.tobytes(), stdout=subprocess.PIPE, check=True
        ).stdout
        y = np.frombuffer(output, np.float32).reshape(*extent["sizes"], -1)
        yield resize_case("tfjs", source, options, y, 0 if mode == "nearest" else FLOAT_TOLERANCE)

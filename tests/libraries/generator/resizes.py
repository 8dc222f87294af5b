"""What Pillow's, OpenCV's and PyTorch's resize, and PyTorch's gradient of it, give."""

from collections.abc import Iterator
from itertools import product

import cv2
import numpy as np
import torch
from cases import Case, Json, noise
from inputs import FLOAT_TOLERANCE, resize_case, samples
from PIL import Image, ImageOps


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

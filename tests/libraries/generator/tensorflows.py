"""What TensorFlow's and TensorFlow.js's resize give."""

import json
import subprocess
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import tensorflow as tf
from cases import Case
from inputs import FLOAT_TOLERANCE, resize_case, samples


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

"""Runs the real libraries and stores what they give. docs/training-pipelines.md has the commands."""

import argparse
import json
import os
from pathlib import Path

# Ultralytics would otherwise look for the network when it is imported.
os.environ["YOLO_OFFLINE"] = "true"

import recipes
import resizes

MAKERS = {
    "pillow": [resizes.pillow],
    "opencv": [resizes.opencv],
    "pytorch": [resizes.pytorch],
    "tensorflow": [resizes.tensorflow, resizes.tfjs],
    "gradients": [resizes.gradients],
    "images": [recipes.preprocessing, recipes.pixels, recipes.transparency, recipes.masks],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", type=Path, help="write whole results here, for errors.js")
    parser.add_argument("--long-axes", action="store_true", help="resize long, thin images instead")
    arguments = parser.parse_args()
    whole = arguments.whole
    if arguments.long_axes:
        if not whole:
            parser.error("--long-axes needs --whole")
        resizes.SHAPES = resizes.LONG_SHAPES
    folder = whole or Path(__file__).parent.parent / "expected"
    folder.mkdir(parents=True, exist_ok=True)
    for name, makers in MAKERS.items():
        with open(folder / f"{name}.jsonl", "w") as file:
            for make in makers:
                for case in make():
                    print(json.dumps(case.stored(bool(whole)), separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()

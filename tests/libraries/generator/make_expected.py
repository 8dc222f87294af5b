"""Runs the real libraries and stores what they give. docs/training-pipelines.md has the commands."""

import argparse
import json
import os
from collections.abc import Callable, Iterator
from pathlib import Path

import inputs
from cases import Case


def makers_by_file(tensorflow: bool) -> dict[str, list[Callable[[], Iterator[Case]]]]:
    """TensorFlow cannot be installed beside the others, so each side is imported only if asked for."""
    if tensorflow:
        import tensorflows

        return {"tensorflow": [tensorflows.tensorflow, tensorflows.tfjs]}

    # Ultralytics would otherwise look for the network when it is imported.
    os.environ["YOLO_OFFLINE"] = "true"
    import recipes
    import resizes

    return {
        "pillow": [resizes.pillow],
        "opencv": [resizes.opencv],
        "pytorch": [resizes.pytorch],
        "gradients": [resizes.gradients],
        "images": [recipes.preprocessing, recipes.pixels, recipes.transparency, recipes.masks],
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--whole", type=Path, help="write whole results here, for errors.js")
    parser.add_argument("--long-axes", action="store_true", help="resize long, thin images instead")
    parser.add_argument("--tensorflow", action="store_true", help="run TensorFlow instead")
    arguments = parser.parse_args()
    whole = arguments.whole
    if arguments.long_axes:
        if not whole:
            parser.error("--long-axes needs --whole")
        inputs.SHAPES = inputs.LONG_SHAPES
    folder = whole or Path(__file__).parent.parent / "expected"
    folder.mkdir(parents=True, exist_ok=True)
    for name, makers in makers_by_file(arguments.tensorflow).items():
        with open(folder / f"{name}.jsonl", "w") as file:
            for make in makers:
                for case in make():
                    print(json.dumps(case.stored(bool(whole)), separators=(",", ":")), file=file)


if __name__ == "__main__":
    main()

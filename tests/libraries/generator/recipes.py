"""What real preprocessing and postprocessing pipelines give."""

from collections.abc import Iterator
from itertools import product
from types import SimpleNamespace

import cv2
import numpy as np
import open_clip
import torch
from cases import PHOTOS, Case, Json, noise, photo
from PIL import Image
from segment_anything.modeling import Sam
from segment_anything.utils.transforms import ResizeLongestSide
from torchvision.models import ResNet50_Weights
from torchvision.transforms.functional import to_tensor
from ultralytics.data.augment import LetterBox

# Heights and widths that land on the ties and odd remainders where the recipes round differently.
SIZES = [
    (300, 451),
    (453, 300),
    (259, 256),
    (256, 261),
    (101, 256),
    (103, 256),
    (201, 2048),
    (1080, 1920),
]
SAM = SimpleNamespace(
    pixel_mean=torch.tensor([123.675, 116.28, 103.53]).view(3, 1, 1),
    pixel_std=torch.tensor([58.395, 57.12, 57.375]).view(3, 1, 1),
    image_encoder=SimpleNamespace(img_size=1024),
)
SAM_FIT = {"width": 1024, "height": 1024, "fit": "letterbox", "align": "top_left"}


def images() -> Iterator[tuple[Json, np.ndarray]]:
    yield from (noise([*size, 4]) for size in SIZES)
    yield from map(photo, PHOTOS)


def tensor_case(group: str, source: Json, options: Json, y: torch.Tensor) -> Case:
    # A level of 255 is at least 0.0039 in every recipe, so this admits no wrong pixel.
    return Case(group, "imageToTensor", source, options, y[None].numpy(), 1e-6)


def preprocessing() -> Iterator[Case]:
    imagenet = ResNet50_Weights.IMAGENET1K_V1.transforms()
    clip = open_clip.image_transform(224, is_train=False)
    for source, rgba in images():
        rgb = np.ascontiguousarray(rgba[..., :3])
        image = Image.fromarray(rgb)
        crop = {"width": 224, "height": 224, "fit": "center_crop"}
        options = crop | {"shortestSide": 256, "mean": imagenet.mean, "std": imagenet.std}
        yield tensor_case("torchvision", source, options, imagenet(image))

        options = crop | {
            "mode": "bicubic",
            "mean": open_clip.OPENAI_DATASET_MEAN,
            "std": open_clip.OPENAI_DATASET_STD,
        }
        yield tensor_case("CLIP", source, options, clip(image))

        options = {
            "width": 640,
            "height": 640,
            "like": "opencv",
            "fit": "letterbox",
            "padValue": 114,
        }
        yield tensor_case("Ultralytics", source, options, to_tensor(LetterBox(640)(image=rgb)))
        rectangle = LetterBox(640, auto=True, stride=32)(image=rgb)
        yield tensor_case("Ultralytics", source, options | {"stride": 32}, to_tensor(rectangle))

        resized = torch.from_numpy(ResizeLongestSide(1024).apply_image(rgb)).permute(2, 0, 1)
        options = SAM_FIT | {"padNormalized": True, "scale": 1}
        options |= {"mean": [123.675, 116.28, 103.53], "std": [58.395, 57.12, 57.375]}
        yield tensor_case("SAM", source, options, Sam.preprocess(SAM, resized))


def pixels() -> Iterator[Case]:
    """The same fits and the other formats as bytes, so that every pixel is checked."""

    def case(group: str, source: Json, options: Json, y: np.ndarray) -> Case:
        options = options | {"type": "uint8", "layout": "nhwc"}
        return Case(group, "imageToTensor", source, options, np.atleast_3d(y)[None], 0)

    for source, rgba in images():
        rgb = np.ascontiguousarray(rgba[..., :3])
        image = Image.fromarray(rgb)
        size = {"width": 97, "height": 61}
        options = size | {"crop": {"x": 7, "y": 11, "width": 200, "height": 83}}
        y = image.crop((7, 11, 207, 94)).resize((97, 61), Image.BILINEAR)
        yield case("Pillow crop", source, options, np.array(y))
        y = image.convert("L").resize((97, 61), Image.BILINEAR)
        yield case("Pillow gray", source, size | {"channels": "gray"}, np.array(y))
        y = cv2.resize(cv2.cvtColor(rgb, cv2.COLOR_RGB2GRAY), (97, 61))
        yield case("OpenCV gray", source, size | {"like": "opencv", "channels": "gray"}, y)

        options = {
            "width": 640,
            "height": 384,
            "like": "opencv",
            "fit": "letterbox",
            "padValue": 114,
        }
        y = LetterBox((384, 640))(image=cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR))
        yield case("Ultralytics pixels", source, options | {"channels": "bgr"}, y)


def transparency() -> Iterator[Case]:
    modes = ("nearest", "box", "bilinear", "hamming", "bicubic", "lanczos")
    shapes = [
        ([41, 67, 4], (23, 19)),
        ([41, 67, 4], (150, 41)),
        ([9, 7, 4], (7, 9)),
        ([256, 256, 4], (257, 300)),
    ]
    for mode, (dims, size) in product(modes, shapes):
        source, x = noise(dims)
        y = Image.fromarray(x).resize(size, Image.Resampling[mode.upper()])
        options = {"width": size[0], "height": size[1], "mode": mode}
        yield Case("Pillow RGBA", "resizeImage", source, options, np.array(y), 0)


def masks() -> Iterator[Case]:
    source, logits = noise([1, 1, 256, 256], "float32")
    for height, width in SIZES[:3]:
        resized = ResizeLongestSide.get_preprocess_shape(height, width, 1024)
        y = Sam.postprocess_masks(SAM, torch.from_numpy(logits), resized, (height, width))
        gray = Image.fromarray((y[0, 0] * 255).round().byte().numpy())
        placement = {
            "image": {"width": width, "height": height},
            "tensor": {"width": 1024, "height": 1024},
            "crop": {"x": 0, "y": 0, "width": width, "height": height},
            "content": {"x": 0, "y": 0, "width": resized[1], "height": resized[0]},
        }
        yield Case(
            "SAM masks",
            "maskToImage",
            source,
            {"placement": placement},
            np.array(gray.convert("RGBA")),
            1,
        )

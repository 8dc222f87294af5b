import type { Exclusive } from './exclusive.js';
import type { Convention } from './options.js';
import type { List, Output, ResidentTensor, TensorLike, TypedArrays } from './types.js';

/** RGBA bytes, row by row, such as an `ImageData`. */
export interface ImageLike {
  readonly data: Uint8ClampedArray | Uint8Array;
  readonly width: number;
  readonly height: number;
}

/** Ready for `new ImageData(data, width, height)`. */
export interface RgbaImage extends ImageLike {
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** In whole pixels. */
export interface Rectangle extends Size {
  readonly x: number;
  readonly y: number;
}

/** `[r, g, b]` or `[r, g, b, a]`, from 0 to 255. */
export type Color = List;

export type TensorType = 'float32' | 'float16' | 'uint8';
export type Layout = 'nchw' | 'nhwc';
export type LengthRounding = 'floor' | 'half_even' | 'half_up';

/** Any convention. Without `like`, the options are those of the library `Default`. */
type ConventionOr<Default extends Convention['like']> = Exclusive<
  Convention | (Omit<Extract<Convention, { like: Default }>, 'like'> & { like?: undefined })
>;

/** Where an image went in a tensor. Plain data, which can be posted to a worker. */
export interface PlacementData {
  readonly image: Size;
  readonly tensor: Size;
  /** The part of the image that was resized. */
  readonly crop: Rectangle;
  /** Where that part lies in the tensor. After a centre crop it reaches past the edges. */
  readonly content: Rectangle;
}

/** Coordinates are in pixels, with (0, 0) at the top left corner of the first pixel. */
export interface Placement extends PlacementData {
  /** Maps `[x, y, x, y, ...]` from the tensor to the image. */
  pointsToImage(points: List): number[];
  /** Maps `[left, top, right, bottom, ...]` from the tensor to the image, clipped to the crop. */
  boxesToImage(boxes: List): number[];
  /** Maps `[x, y, x, y, ...]` from the image to the tensor, as prompts need. */
  pointsToTensor(points: List): number[];
}

type Fit =
  | { fit?: 'stretch' }
  | {
      /** The whole image, as large as fits, with padding around it. */
      fit: 'letterbox';
      align?: 'center' | 'top_left';
      /** One pixel value, or one for each channel of the tensor. The default is 0. */
      padValue?: number | List;
      /** Writes `padValue` as it is, and not as a pixel that is then normalised. */
      padNormalized?: boolean;
      /** Leaves out whole multiples of this much padding, so that the tensor may be smaller. */
      stride?: number;
      /** By default `half_even` when centred, as Ultralytics, and else `half_up`, as SAM. */
      sizeRounding?: LengthRounding;
      /** By default `floor`, as Ultralytics. */
      offsetRounding?: LengthRounding;
    }
  | {
      /** The middle of the resized image. */
      fit: 'center_crop';
      /** What the shorter side is resized to. By default the image just covers the tensor. */
      shortestSide?: number;
      /** By default `floor`, as torchvision. */
      sizeRounding?: LengthRounding;
      /** By default `half_even`, as torchvision. */
      offsetRounding?: LengthRounding;
    };

interface TensorFormat extends Size {
  /** The part of the image to use, cut out before resizing. */
  crop?: Rectangle;
  /** A pixel value `v` becomes `(v * scale - mean) / std`. The default is 1 / 255. */
  scale?: number;
  /** One number, or one for each channel of the tensor, in its order. */
  mean?: number | List;
  std?: number | List;
  channels?: 'rgb' | 'bgr' | 'gray';
  layout?: Layout;
  /** A `uint8` tensor holds pixel values, and takes no `scale`, `mean` or `std`. */
  type?: TensorType;
  /** The slot to fill in an `out` that holds a batch. */
  batchIndex?: number;
}

/** Without `like` and `mode`, the resize is Pillow's bilinear. */
export type ImageToTensorOptions = TensorFormat & Exclusive<Fit> & ConventionOr<'pillow'>;

/** Without `like` and `mode`, the resize is Pillow's bicubic. */
export type ResizeImageOptions = Size &
  ConventionOr<'pillow'> & {
    crop?: Rectangle;
    /** Weighs colours by their alpha, as Pillow does. The default is true. */
    premultiply?: boolean;
  };

type Painting =
  | {
      /** Each channel is a mask, set where it is above this. */
      threshold: number;
      /** One for each mask; overlaps add up. By default white, or red, green and blue. */
      colors?: readonly Color[];
      /** Where no mask is set. The default is transparent. */
      background?: Color;
    }
  | {
      /** One colour for each channel. A pixel takes that of its largest channel. */
      palette: readonly Color[];
      /** Where the model did not see the image. The default is transparent. */
      background?: Color;
    }
  | {
      /** The image whose alpha is overwritten with the mask, and which is returned. */
      alphaInto: ImageLike | TensorLike;
      /** Makes pixels opaque above this and transparent elsewhere. */
      threshold?: number;
      /** The values that become 0 and 255: by default `[0, 1]`, or `[0, 255]` for uint8. */
      range?: List;
    }
  | {
      /** The values that become black and white: by default `[0, 1]`, or `[0, 255]` for uint8. */
      range?: List;
      background?: Color;
    };

/** Without `like` and `mode`, the resize is PyTorch's bilinear. */
export type MaskToImageOptions = Exclusive<Painting> &
  ConventionOr<'pytorch'> & {
    /** By default that of `alphaInto`, or else of the image in `placement`. */
    width?: number;
    height?: number;
    /** What `imageToTensor` did, to be undone. */
    placement?: PlacementData;
    layout?: Layout;
    /** The one channel to use. */
    channel?: number;
  };

export type TensorOutput<Type extends TensorType, To> = Output<
  Type extends 'float16' ? Uint16Array : TypedArrays[Type],
  To
> & { readonly placement: Placement };

/** An image to fill, a uint8 tensor of `[height, width, 4]`, or `'resident'` for a new one. */
export type ImageOut = ImageLike | TensorLike | 'resident';

export type ImageOutput<To> = To extends 'resident'
  ? ResidentTensor<Uint8Array>
  : To extends undefined
    ? RgbaImage
    : NoInfer<To>;

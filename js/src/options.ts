import type { Exclusive } from './exclusive.js';
import type { List } from './types.js';

/** Exactly one of `sizes` and `scales`, with an entry for each of `axes`. */
interface Extent {
  sizes?: List;
  scales?: List;
  axes?: List;
}

export interface OnnxResizeOptions extends Extent {
  like?: 'onnx';
  mode?: 'nearest' | 'linear' | 'cubic';
  roi?: List;
  coordinateTransformationMode?:
    | 'half_pixel'
    | 'half_pixel_symmetric'
    | 'pytorch_half_pixel'
    | 'align_corners'
    | 'asymmetric'
    | 'tf_half_pixel_for_nn'
    | 'tf_crop_and_resize';
  nearestMode?: 'round_prefer_floor' | 'round_prefer_ceil' | 'floor' | 'ceil';
  cubicCoeffA?: number;
  excludeOutside?: boolean;
  antialias?: boolean;
  extrapolationValue?: number;
  keepAspectRatioPolicy?: 'stretch' | 'not_larger' | 'not_smaller';
}

/** Another library's way to resize, in that library's own words. */
export type Convention =
  | {
      like: 'pytorch';
      mode?: 'nearest' | 'nearest-exact' | 'linear' | 'bilinear' | 'trilinear' | 'bicubic' | 'area';
      alignCorners?: boolean;
      antialias?: boolean;
    }
  | { like: 'pillow'; mode?: 'nearest' | 'box' | 'bilinear' | 'hamming' | 'bicubic' | 'lanczos' }
  | { like: 'opencv'; mode?: 'nearest' | 'linear' | 'cubic' | 'area' | 'lanczos4' }
  | {
      like: 'tensorflow';
      mode?: 'nearest' | 'bilinear' | 'bicubic' | 'area' | 'lanczos3' | 'lanczos5';
      antialias?: boolean;
    }
  | {
      like: 'tfjs';
      mode?: 'nearest' | 'bilinear';
      alignCorners?: boolean;
      halfPixelCenters?: boolean;
    }
  | { like: 'coreml'; mode?: 'nearest' }
  | {
      like: 'coreml';
      mode: 'bilinear';
      samplingMode?: 'strict_align_endpoints' | 'align_endpoints' | 'upsample' | 'roi_align';
    };

export type ResizeOptions = Exclusive<OnnxResizeOptions | (Convention & Extent)>;

export type ResizeGradOptions = ResizeOptions & { inputDims: List };

export interface GridSampleOptions {
  mode?: 'nearest' | 'linear' | 'bilinear' | 'cubic' | 'bicubic';
  paddingMode?: 'zeros' | 'border' | 'reflection';
  alignCorners?: boolean;
}

export interface AffineGridOptions {
  /** `[N, C, H, W]` or `[N, C, D, H, W]`. */
  size: List;
  alignCorners?: boolean;
}

export interface NearestUpsampleOptions {
  /** One integer for each axis. */
  scales: List;
}

export interface TileOptions {
  /** One integer for each axis. */
  repeats: List;
}

export interface ConcatOptions {
  axis: number;
}

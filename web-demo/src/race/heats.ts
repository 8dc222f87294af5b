// The jobs of the race. This is plain data, so the page can list them before anything is loaded.
import type {
  ConcatOptions,
  GridSampleOptions,
  NearestUpsampleOptions,
  ResizeOptions,
  TileOptions,
} from 'tensorwarp';

/** An ONNX node. Its constant inputs follow the float32 ones, and `undefined` leaves one out. */
export interface Node {
  opType: string;
  attributes?: Record<string, string | number>;
  constants?: (Float32Array | BigInt64Array | undefined)[];
}

type Call =
  | { operator: 'resize'; options: ResizeOptions }
  | { operator: 'gridSample'; options: GridSampleOptions }
  | { operator: 'nearestUpsample'; options: NearestUpsampleOptions }
  | { operator: 'tile'; options: TileOptions }
  | { operator: 'concat'; options: ConcatOptions };

export type Heat = Call & {
  title: string;
  /** The dims of each input. */
  inputs: number[][];
  /** The same job, for onnxruntime. */
  node: Node;
};

const int64 = (list: number[]) => BigInt64Array.from(list, BigInt);

function resize(
  title: string,
  dims: number[],
  sizes: number[],
  mode: 'linear' | 'cubic',
  antialias = false,
): Heat {
  return {
    title,
    inputs: [dims],
    operator: 'resize',
    options: { sizes, mode, ...(antialias && { antialias }) },
    node: {
      opType: 'Resize',
      attributes: { mode, antialias: Number(antialias) },
      constants: [undefined, undefined, int64(sizes)],
    },
  };
}

const scales = [1, 1, 2, 2];
const repeats = [1, 1, 4, 4];

export const heats: Heat[] = [
  resize('Shrink a 720p frame for a model', [1, 3, 720, 1280], [1, 3, 224, 224], 'linear', true),
  resize('Enlarge segmentation logits', [1, 21, 64, 64], [1, 21, 256, 256], 'linear'),
  resize('Double a picture, bicubic', [1, 3, 256, 256], [1, 3, 512, 512], 'cubic'),
  {
    title: 'Warp a video frame',
    inputs: [
      [1, 3, 480, 640],
      [1, 480, 640, 2],
    ],
    operator: 'gridSample',
    options: { mode: 'linear' },
    node: { opType: 'GridSample', attributes: { mode: 'linear' } },
  },
  {
    title: 'Upsample a feature map',
    inputs: [[1, 128, 40, 40]],
    operator: 'nearestUpsample',
    options: { scales },
    node: {
      opType: 'Resize',
      attributes: { coordinate_transformation_mode: 'asymmetric', nearest_mode: 'floor' },
      constants: [undefined, Float32Array.from(scales)],
    },
  },
  {
    title: 'Repeat a texture',
    inputs: [[1, 3, 128, 128]],
    operator: 'tile',
    options: { repeats },
    node: { opType: 'Tile', constants: [int64(repeats)] },
  },
  {
    title: 'Join two feature maps',
    inputs: [
      [1, 64, 80, 80],
      [1, 64, 80, 80],
    ],
    operator: 'concat',
    options: { axis: 1 },
    node: { opType: 'Concat', attributes: { axis: 1 } },
  },
];

// Compiled against the package's declarations, and never run. A line that follows
// an expect-error comment fails the test if it compiles.
import {
  affineGrid,
  alloc,
  concat,
  gridSample,
  info,
  init,
  nearestUpsample,
  resize,
  resizeGrad,
  TensorwarpError,
  tile,
} from 'tensorwarp';
import type { ErrorCode, ResidentTensor, ResizeOptions, Tensor } from 'tensorwarp';

declare function takes<T>(...values: T[]): T;

const x = { data: new Float32Array(4), dims: [1, 1, 2, 2] };
const sizes = [1, 1, 4, 4];

void takes<Promise<void>>(init(), init({ threads: 2 }), init({ wasm: new URL('file:///a.wasm') }));
takes<number>(info().heapBytes, info().heapBytesInUse, info().threads);
takes<ErrorCode>(new TensorwarpError('disposed', '').code);

// A result has the array of its input, or is `out`.
takes<Tensor<Float32Array>>(
  resize(x, { sizes, mode: 'cubic', antialias: true }),
  resizeGrad(x, { inputDims: sizes, scales: [1, 1, 0.5, 0.5] }),
  gridSample(x, x),
  affineGrid(x, { size: sizes }),
  nearestUpsample(x, { scales: sizes }),
  tile(x, { repeats: sizes }),
  concat([x, alloc('float32', sizes)], { axis: -1 }),
);
takes<Uint8Array>(resize({ data: new Uint8ClampedArray(4), dims: [4] }, { sizes: [2] }).data);
takes<ResidentTensor<Float32Array>>(resize(x, { sizes, out: 'resident' }));
takes<ResidentTensor<Float32Array>>(resize(x, { sizes, out: alloc('float32', sizes) }));
takes<BigInt64Array>(alloc('int64', [2]).data);
takes<Disposable>(alloc('float32', [0, 2], { axis: 0, capacity: 8 }));

// Lists and tensors as other libraries declare them, and options made elsewhere.
declare const foreign: {
  readonly type: 'float32' | 'string';
  readonly dims: readonly number[];
  readonly data: Float32Array | string[];
};
const options: ResizeOptions = { like: 'pillow', mode: 'lanczos', sizes: [2, 2] };
resize(foreign, options);
resize(x, { sizes: new BigInt64Array(4), axes: [0n, 1n, 2, 3] as const });
concat([x, x] as const, { axis: 0 });

// @ts-expect-error A misspelt option.
resize(x, { sizes, antiAlias: true });
// @ts-expect-error A flag is a boolean.
resize(x, { sizes, antialias: 1 });
// @ts-expect-error ONNX spells it 'linear'.
resize(x, { sizes, mode: 'bilinear' });
// @ts-expect-error Values keep ONNX's spelling.
resize(x, { sizes, coordinateTransformationMode: 'alignCorners' });
// @ts-expect-error A list holds numbers.
resize(x, { sizes: ['4'] });
// @ts-expect-error Only a convention has alignCorners.
resize(x, { sizes, alignCorners: true });
// @ts-expect-error Pillow has no antialias option.
resize(x, { sizes, like: 'pillow', antialias: true });
// @ts-expect-error Lanczos is not one of PyTorch's modes.
resize(x, { sizes, like: 'pytorch', mode: 'lanczos' });
// @ts-expect-error The only word that out takes is 'resident'.
resize(x, { sizes, out: 'heap' });
// @ts-expect-error A tensor has dims.
resize({ data: x.data }, { sizes });
// @ts-expect-error The gradient needs inputDims.
resizeGrad(x, { sizes });
// @ts-expect-error ONNX spells it 'reflection'.
gridSample(x, x, { paddingMode: 'reflect' });
// @ts-expect-error The option is size.
affineGrid(x, { sizes });
// @ts-expect-error There is no default for scales.
nearestUpsample(x, {});
// @ts-expect-error The option is repeats.
tile(x, { scales: sizes });
// @ts-expect-error The inputs are a list.
concat(x, { axis: 0 });
// @ts-expect-error Type names are onnxruntime's.
alloc('float', sizes);
// @ts-expect-error A plain result is not resident.
takes<ResidentTensor>(tile(x, { repeats: sizes }));
// @ts-expect-error A result of floats is not bytes.
takes<Uint8Array>(tile(x, { repeats: sizes }).data);

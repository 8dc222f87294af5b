// Like usage.ts, for the conventions and the image functions.
import { alloc, imageToTensor, maskToImage, resize, resizeGrad, resizeImage } from 'tensorwarp';
import type { ImageToTensorOptions, Placement, ResidentTensor, RgbaImage } from 'tensorwarp';

declare function takes<T>(...values: T[]): T;
declare const image: ImageData;

const x = { data: new Float32Array(4), dims: [1, 1, 2, 2] };
const sizes = [4, 4];
const size = { width: 4, height: 4 };

resize(x, { sizes, like: 'pytorch', mode: 'bicubic', alignCorners: true, antialias: true });
resize(x, { sizes, like: 'opencv', mode: 'lanczos4' });
resize(x, { sizes, like: 'tensorflow', mode: 'lanczos5', antialias: true });
resize(x, { sizes, like: 'tfjs', halfPixelCenters: true });
resize(x, { sizes, like: 'coreml', mode: 'bilinear', samplingMode: 'roi_align' });

// @ts-expect-error OpenCV has no alignCorners.
resize(x, { sizes, like: 'opencv', alignCorners: true });
// @ts-expect-error PyTorch fixes its own coefficient.
resize(x, { sizes, like: 'pytorch', cubicCoeffA: -0.5 });
// @ts-expect-error It is TensorFlow.js that has halfPixelCenters.
resize(x, { sizes, like: 'tensorflow', halfPixelCenters: true });
// @ts-expect-error TensorFlow.js has no antialias.
resize(x, { sizes, like: 'tfjs', antialias: true });
// @ts-expect-error Core ML has samplingMode only for bilinear.
resize(x, { sizes, like: 'coreml', samplingMode: 'upsample' });
// @ts-expect-error The gradient takes the same options.
resizeGrad(x, { sizes, inputDims: x.dims, like: 'pillow', roi: [0, 1] });
const madeElsewhere = { sizes, like: 'pillow', antialias: true } as const;
// @ts-expect-error Options need not be written in the call to be checked.
resize(x, madeElsewhere);

const yolo: ImageToTensorOptions = { ...size, like: 'opencv', fit: 'letterbox', padValue: 114 };
const input = imageToTensor(image, { ...size, mode: 'bicubic', fit: 'center_crop', mean: 0.5 });
const { placement } = input;
takes<Placement>(placement, imageToTensor(image, yolo).placement);
takes<Float32Array>(input.data, imageToTensor(image, { ...size, out: x, batchIndex: 0 }).data);
takes<Uint8Array>(imageToTensor(image, { ...size, type: 'uint8' }).data);
takes<Uint16Array>(imageToTensor(image, { ...size, type: 'float16' }).data);
takes<ResidentTensor<Float32Array>>(imageToTensor(image, { ...size, out: 'resident' }));
takes<number[]>(placement.boxesToImage(x.data));

const small = resizeImage(image, { ...size, mode: 'lanczos' });
takes<ImageData>(
  new ImageData(small.data, small.width, small.height),
  resizeImage(image, { ...size, out: image }),
  maskToImage(x, { placement, threshold: 0, out: image }),
  maskToImage(x, { alphaInto: image, threshold: 0 }),
);
takes<RgbaImage>(
  maskToImage(x, { placement, palette: [[0, 0, 0]], background: [1, 2, 3] }),
  maskToImage(x, { ...size, range: [-1, 1], mode: 'bicubic', alignCorners: true }),
);
takes<ResidentTensor<Uint8Array>>(resizeImage(image, { ...size, out: alloc('uint8', [4, 4, 4]) }));

// @ts-expect-error The default is Pillow, which has no antialias.
imageToTensor(image, { ...size, antialias: true });
// @ts-expect-error Pillow spells it 'bilinear'.
imageToTensor(image, { ...size, mode: 'linear' });
// @ts-expect-error Only a letterbox has padValue.
imageToTensor(image, { ...size, padValue: 114 });
// @ts-expect-error Only a centre crop has shortestSide.
imageToTensor(image, { ...size, fit: 'letterbox', shortestSide: 4 });
// @ts-expect-error A height is needed.
imageToTensor(image, { width: 4 });
// @ts-expect-error OpenCV has no antialias.
resizeImage(image, { ...size, like: 'opencv', antialias: true });
// @ts-expect-error The default is PyTorch, which has no Lanczos.
maskToImage(x, { ...size, mode: 'lanczos' });
// @ts-expect-error There is one way to paint at a time.
maskToImage(x, { ...size, threshold: 0, palette: [[0, 0, 0]] });
// @ts-expect-error Colours are for thresholded masks.
maskToImage(x, { ...size, colors: [[0, 0, 0]] });
// @ts-expect-error Without out, the result is not an ImageData.
takes<ImageData>(resizeImage(image, size));

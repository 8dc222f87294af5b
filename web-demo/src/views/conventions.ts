// The controls for each library's way to resize.
import type { ResizeOptions } from 'tensorwarp';

import { tidy, type Form } from '../form.js';

/** Controls that are labelled with the names of their options. */
function controls(form: Form, prefix: string) {
  const name = (label: string) => ({ key: prefix + label, label });
  return {
    choice: <const T extends string>(option: string, values: readonly T[], initial?: T) =>
      form.choice(name(option), values, initial),
    flag: (option: string, initial?: boolean) => form.flag(name(option), initial),
    number: (option: string, min: number, max: number, initial: number) =>
      form.number(name(option), { min, max, step: 0.05 }, initial),
  };
}

type Controls = ReturnType<typeof controls>;

function onnx({ choice, flag, number }: Controls): ResizeOptions {
  const mode = choice('mode', ['nearest', 'linear', 'cubic'], 'linear');
  const coordinateTransformationMode = choice('coordinateTransformationMode', [
    'half_pixel',
    'half_pixel_symmetric',
    'pytorch_half_pixel',
    'align_corners',
    'asymmetric',
    'tf_half_pixel_for_nn',
    'tf_crop_and_resize',
  ]);
  const roi = (inset: number) => [inset, inset, tidy(1 - inset), tidy(1 - inset)];
  const shared = {
    mode,
    coordinateTransformationMode,
    ...(coordinateTransformationMode === 'tf_crop_and_resize' && {
      roi: roi(number('roi', 0, 0.45, 0.25)),
    }),
  };
  if (mode === 'nearest') {
    const roundings = ['round_prefer_floor', 'round_prefer_ceil', 'floor', 'ceil'] as const;
    return { ...shared, nearestMode: choice('nearestMode', roundings) };
  }
  return {
    ...shared,
    ...(mode === 'cubic' && { cubicCoeffA: number('cubicCoeffA', -1, 0, -0.75) }),
    antialias: flag('antialias', true),
    excludeOutside: flag('excludeOutside'),
  };
}

function pillow({ choice }: Controls): ResizeOptions {
  const modes = ['nearest', 'box', 'bilinear', 'hamming', 'bicubic', 'lanczos'] as const;
  return { like: 'pillow', mode: choice('mode', modes, 'bicubic') };
}

function opencv({ choice }: Controls): ResizeOptions {
  const modes = ['nearest', 'linear', 'cubic', 'area', 'lanczos4'] as const;
  return { like: 'opencv', mode: choice('mode', modes, 'linear') };
}

function pytorch({ choice, flag }: Controls): ResizeOptions {
  const modes = ['nearest', 'nearest-exact', 'bilinear', 'bicubic', 'area'] as const;
  const mode = choice('mode', modes, 'bilinear');
  if (mode !== 'bilinear' && mode !== 'bicubic') return { like: 'pytorch', mode };
  return {
    like: 'pytorch',
    mode,
    antialias: flag('antialias'),
    alignCorners: flag('alignCorners'),
  };
}

function tensorflow({ choice, flag }: Controls): ResizeOptions {
  const modes = ['nearest', 'bilinear', 'bicubic', 'area', 'lanczos3', 'lanczos5'] as const;
  const mode = choice('mode', modes, 'bilinear');
  if (mode === 'nearest' || mode === 'area') return { like: 'tensorflow', mode };
  return { like: 'tensorflow', mode, antialias: flag('antialias') };
}

function tfjs({ choice, flag }: Controls): ResizeOptions {
  const mode = choice('mode', ['nearest', 'bilinear'], 'bilinear');
  // TensorFlow.js refuses the two flags together.
  if (flag('alignCorners')) return { like: 'tfjs', mode, alignCorners: true };
  return { like: 'tfjs', mode, halfPixelCenters: flag('halfPixelCenters') };
}

function coreml({ choice }: Controls): ResizeOptions {
  const mode = choice('mode', ['nearest', 'bilinear'], 'bilinear');
  if (mode === 'nearest') return { like: 'coreml', mode };
  const samplings = ['strict_align_endpoints', 'align_endpoints', 'upsample', 'roi_align'] as const;
  return { like: 'coreml', mode, samplingMode: choice('samplingMode', samplings) };
}

const libraries = { onnx, pillow, opencv, pytorch, tensorflow, tfjs, coreml };

type Library = keyof typeof libraries;

/** Asks for a library and its options. `prefix` keeps two such sets apart in the URL. */
export function convention(form: Form, prefix: string, initial: Library): ResizeOptions {
  const ask = controls(form, prefix);
  return libraries[ask.choice('like', Object.keys(libraries) as Library[], initial)](ask);
}

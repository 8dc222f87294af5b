// tensorwarp as an execution provider of onnxruntime-web. A model goes through
//
//   graph -> operation (what we can run) -> placement (what we do run) -> stages -> pipeline
//
// and `onnx/` reads and writes the file format.
export { register } from './backend.js';
export { explain, type ExplainOptions, type Explanation, type NodeExplanation } from './explain.js';
export type { OnnxruntimeModule } from './onnxruntime.js';
export type { Partition } from './placement.js';
export type { ProviderOptions } from './prepare.js';

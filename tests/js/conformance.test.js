import * as tensorwarp from 'tensorwarp';
import { cases } from './conformance/index.js';
import { testOnnxNodes } from './support/onnx-calls.js';

beforeAll(() => tensorwarp.init());

describe('ONNX node tests', () => testOnnxNodes(tensorwarp));

describe('conformance', () => {
  for (const { name, run } of cases) test(name, () => run(tensorwarp));
});

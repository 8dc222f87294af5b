import { create, toBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataType as DataType,
} from 'onnx-buf';

import type { Heat } from './heats.js';

function valueInfo(name: string, dims?: number[]) {
  const shape = dims && {
    dim: dims.map((length) => ({ value: { case: 'dimValue' as const, value: BigInt(length) } })),
  };
  return {
    name,
    type: { value: { case: 'tensorType' as const, value: { elemType: DataType.FLOAT, shape } } },
  };
}

/** An ONNX file with the one node of a heat. Its output is `y`. */
export function modelOf({
  inputs,
  node: { opType, attributes = {}, constants = [] },
}: Heat): Uint8Array {
  const input = inputs.map((dims, i) => valueInfo(`x${i}`, dims));
  const initializer = constants.map(
    (data, i) =>
      data && {
        name: `constant${i}`,
        dims: [BigInt(data.length)],
        dataType: data instanceof Float32Array ? DataType.FLOAT : DataType.INT64,
        rawData: new Uint8Array(data.buffer as ArrayBuffer),
      },
  );
  const attribute = Object.entries(attributes).map(([name, value]) =>
    typeof value === 'string'
      ? { name, type: AttributeType.STRING, s: new TextEncoder().encode(value) }
      : { name, type: AttributeType.INT, i: BigInt(value) },
  );
  const names = [...input, ...initializer].map((value) => value?.name ?? '');
  const model = create(ModelProtoSchema, {
    irVersion: 9n,
    opsetImport: [{ version: 20n }],
    graph: {
      name: opType,
      node: [{ opType, attribute, input: names, output: ['y'] }],
      input,
      initializer: initializer.filter((value) => value !== undefined),
      output: [valueInfo('y')],
    },
  });
  return toBinary(ModelProtoSchema, model);
}

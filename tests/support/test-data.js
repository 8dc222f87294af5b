// Test data that is too large for the repository, or not ours to ship. TENSORWARP_TEST_DATA names
// the folder that holds `onnx-node-tests`, `models` and `photos`.
import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { fromBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  ModelProtoSchema,
  TensorProto_DataType as DataType,
  TensorProtoSchema,
} from 'onnx-buf';

const root = process.env.TENSORWARP_TEST_DATA;

/** Tests that need the data report a skip when this is false. */
export const hasTestData = Boolean(root);

export const testDataPath = (...parts) => resolve(root, ...parts);

const ELEMENT_TYPES = {
  [DataType.FLOAT]: ['float32', Float32Array],
  [DataType.INT64]: ['int64', BigInt64Array],
};

const ATTRIBUTE_READERS = {
  [AttributeType.FLOAT]: ({ f }) => f,
  [AttributeType.INT]: ({ i }) => Number(i),
  [AttributeType.INTS]: ({ ints }) => ints.map(Number),
  [AttributeType.STRING]: ({ s }) => new TextDecoder().decode(s),
};

function readTensor(path) {
  const { dataType, dims, rawData } = fromBinary(TensorProtoSchema, readFileSync(path));
  const [type, Elements] = ELEMENT_TYPES[dataType];
  return { type, dims: dims.map(Number), data: new Elements(Uint8Array.from(rawData).buffer) };
}

function readNodeTest(name) {
  const folder = testDataPath('onnx-node-tests', name);
  const modelPath = join(folder, 'model.onnx');
  const { graph } = fromBinary(ModelProtoSchema, readFileSync(modelPath));
  const [node] = graph.node;
  const tensor = (file) => readTensor(join(folder, 'test_data_set_0', file));
  const feeds = Object.fromEntries(
    graph.input.map((input, k) => [input.name, tensor(`input_${k}.pb`)]),
  );
  return {
    name,
    modelPath,
    opType: node.opType,
    attributes: Object.fromEntries(
      node.attribute.map((each) => [each.name, ATTRIBUTE_READERS[each.type](each)]),
    ),
    feeds,
    inputs: node.input.map((input) => feeds[input]),
    outputName: graph.output[0].name,
    expected: tensor('output_0.pb'),
  };
}

/**
 * The ONNX project's single-node tests; none without the test data. `feeds` has the graph's inputs
 * by name, and `inputs` has them in the node's order, with undefined for one that is left out.
 */
export function readOnnxNodeTests() {
  return hasTestData ? readdirSync(testDataPath('onnx-node-tests')).map(readNodeTest) : [];
}

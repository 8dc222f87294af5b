// The values that a model holds: initializers and Constant nodes.
import { arrayClasses } from '../../array-classes.js';
import type { TensorLike } from '../../index.js';
import {
  AttributeProto,
  DataLocation,
  type Element,
  elementOf,
  SparseTensorProto,
  StringStringEntryProto,
  TensorProto,
} from './schema.js';
import { join, type Message } from './wire.js';

type NumericElement = Element & keyof typeof arrayClasses;
export type NumericArray = InstanceType<(typeof arrayClasses)[NumericElement]> & ArrayBufferView;

export interface NumericTensor extends TensorLike<NumericArray> {
  readonly type: NumericElement;
  readonly dims: readonly number[];
}

/** Whether both tensorwarp and onnxruntime have tensors of this type. */
export const isNumeric = (element: Element | undefined): element is NumericElement =>
  element !== undefined && element in arrayClasses;

export const bytesOf = (view: ArrayBufferView) =>
  new Uint8Array(view.buffer, view.byteOffset, view.byteLength);

export const countOf = (dims: readonly number[]) => dims.reduce((count, dim) => count * dim, 1);

/** Gives the content of an external data file, by the location that the model names. */
export type ExternalFiles = (location: string) => Uint8Array;

export interface Constant {
  element: Element | undefined;
  dims: number[];
  /** Decodes it. Absent for sparse tensors and for types that are not numeric. */
  read?: (files: ExternalFiles) => NumericTensor;
}

function externalBytes(tensor: Message, files: ExternalFiles, size: number): Uint8Array {
  const entries = new Map(
    tensor
      .messages(TensorProto.externalData)
      .map((entry) => [
        entry.string(StringStringEntryProto.key),
        entry.string(StringStringEntryProto.value),
      ]),
  );
  const offset = Number(entries.get('offset') ?? 0);
  const length = Number(entries.get('length') ?? size);
  return files(entries.get('location') ?? '').subarray(offset, offset + length);
}

/** The data of a tensor that has it in the field for its type, rather than in `raw_data`. */
function typedBytes(tensor: Message, type: NumericElement): Uint8Array[] {
  const wide = (field: number) => tensor.repeated(field, (reader) => BigInt(reader.int64()));
  switch (type) {
    case 'float32':
      return tensor.values(TensorProto.floatData);
    case 'float64':
      return tensor.values(TensorProto.doubleData);
    case 'int64':
      return [bytesOf(new BigInt64Array(wide(TensorProto.int64Data)))];
    case 'uint64':
      return [bytesOf(new BigUint64Array(wide(TensorProto.uint64Data)))];
    case 'uint32':
      return [bytesOf(new Uint32Array(tensor.integers(TensorProto.uint64Data)))];
    default:
      return [bytesOf(new arrayClasses[type](tensor.integers(TensorProto.int32Data)))];
  }
}

export function denseConstant(name: string, tensor: Message): Constant {
  const element = elementOf(tensor.integer(TensorProto.dataType));
  const dims = tensor.integers(TensorProto.dims);
  if (!isNumeric(element)) return { element, dims };

  const external = tensor.integer(TensorProto.dataLocation) === DataLocation.external;
  const read = (files: ExternalFiles): NumericTensor => {
    const size = countOf(dims) * arrayClasses[element].BYTES_PER_ELEMENT;
    const raw = external ? externalBytes(tensor, files, size) : tensor.value(TensorProto.rawData);
    const { buffer } = join(raw ? [raw] : typedBytes(tensor, element));
    if (buffer.byteLength !== size) {
      throw new Error(
        `the ${element} constant '${name}' has ${buffer.byteLength} bytes of data, ` +
          `but its dims [${dims.join(', ')}] need ${size}`,
      );
    }
    return { type: element, dims, data: new arrayClasses[element](buffer) };
  };
  return { element, dims, read };
}

export function sparseConstant(tensor: Message): Constant {
  const dataType = tensor.message(SparseTensorProto.values)?.integer(TensorProto.dataType);
  return { element: elementOf(dataType), dims: tensor.integers(SparseTensorProto.dims) };
}

/** The value of a Constant node, from its one attribute. */
export function attributeConstant(name: string, attribute: Message): Constant {
  const dense = attribute.message(AttributeProto.t);
  if (dense) return denseConstant(name, dense);
  const sparse = attribute.message(AttributeProto.sparseTensor);
  if (sparse) return sparseConstant(sparse);

  const listed = (type: NumericElement, data: NumericArray, dims = [data.length]): Constant => ({
    element: type,
    dims,
    read: () => ({ type, dims, data }),
  });
  const integers = (field: number) => attribute.repeated(field, (reader) => BigInt(reader.int64()));
  const form = attribute.string(AttributeProto.name);
  switch (form) {
    case 'value_float':
      return listed('float32', Float32Array.of(attribute.floats(AttributeProto.f)[0] ?? 0), []);
    case 'value_floats':
      return listed('float32', new Float32Array(attribute.floats(AttributeProto.floats)));
    case 'value_int':
      return listed('int64', BigInt64Array.of(integers(AttributeProto.i)[0] ?? 0n), []);
    case 'value_ints':
      return listed('int64', new BigInt64Array(integers(AttributeProto.ints)));
    case 'value_string':
      return { element: 'string', dims: [] };
    case 'value_strings':
      return { element: 'string', dims: [attribute.values(AttributeProto.strings).length] };
    default:
      throw new Error(`the Constant '${name}' has no value in its attribute '${form}'`);
  }
}

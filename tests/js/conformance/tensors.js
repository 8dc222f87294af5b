// Tensors of every element type, to and from plain numbers.

// Jest makes each look-up of a global slow, so the loops of this folder use local names.
const { abs, floor, max, min } = Math;

export const ARRAYS = {
  float32: Float32Array,
  float64: Float64Array,
  float16: Uint16Array,
  bfloat16: Uint16Array,
  int8: Int8Array,
  uint8: Uint8Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int64: BigInt64Array,
  uint64: BigUint64Array,
  bool: Uint8Array,
};

export const ALL_TYPES = Object.keys(ARRAYS);
export const isFloat = (type) => type.includes('float');
export const FLOAT_TYPES = ALL_TYPES.filter(isFloat);
export const widthOf = (type) => ARRAYS[type].BYTES_PER_ELEMENT;

export const countOf = (dims) => dims.reduce((count, length) => count * length, 1);
export const bytesOf = (data) => new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
export const sameElements = (a, b) => a.length === b.length && a.every((v, i) => v === b[i]);
export const specOf = ({ type, dims }) => `${type} [${dims.join(', ')}]`;

/** A view of the elements as unsigned integers, which tells one NaN from another. */
export function bitsOf({ type, data }) {
  return new ARRAYS[`uint${8 * widthOf(type)}`](data.buffer, data.byteOffset, data.length);
}

export function zeros(type, dims) {
  return { type, dims, data: new ARRAYS[type](countOf(dims)) };
}

/** The least and greatest value of an integer type, as near as a double comes. */
export function rangeOf(type) {
  if (type === 'bool') return [0, 1];
  const span = 2 ** (8 * widthOf(type));
  return type.startsWith('u') ? [0, span - 1] : [-span / 2, span / 2 - 1];
}

export function roundHalfEven(value) {
  const up = floor(value + 0.5);
  return abs(up - value) === 0.5 && up % 2 !== 0 ? up - 1 : up;
}

/** Brings values into an integer type's range, with 0 for NaN. */
export function saturator(type) {
  const [low, high] = rangeOf(type);
  return (value) => min(max(value || 0, low), high);
}

const scratch = new DataView(new ArrayBuffer(4));

const DECODERS = {
  float16(bits) {
    scratch.setUint16(0, bits);
    return scratch.getFloat16(0);
  },
  bfloat16(bits) {
    scratch.setUint32(0, bits << 16);
    return scratch.getFloat32(0);
  },
};

const FLOAT_ENCODERS = {
  float32: Number,
  float64: Number,
  float16(value) {
    scratch.setFloat16(0, value);
    return scratch.getUint16(0);
  },
  bfloat16(value) {
    scratch.setFloat32(0, value);
    return roundHalfEven(scratch.getUint32(0) / 0x10000);
  },
};

function encoderOf(type) {
  if (isFloat(type)) return FLOAT_ENCODERS[type];
  const saturate = saturator(type);
  const round = (value) => roundHalfEven(saturate(value));
  if (widthOf(type) < 8) return round;
  // As a double, the greatest 64-bit integer is one too many.
  const [, top] = rangeOf(type);
  return (value) => (value >= top ? BigInt(top) - 1n : BigInt(round(value)));
}

/** A tensor of the nearest values that `type` can hold. */
export function tensorOf(type, dims, values) {
  const tensor = zeros(type, dims);
  const encode = encoderOf(type);
  for (let i = 0; i < tensor.data.length; i++) tensor.data[i] = encode(values[i]);
  return tensor;
}

export function valuesOf(tensor) {
  const decode = DECODERS[tensor.type];
  const stored = decode ? bitsOf(tensor) : tensor.data;
  const convert = decode ?? Number;
  return new Float64Array(stored.length).map((_, i) => convert(stored[i]));
}

// Protobuf messages as views of their bytes. Weights are never decoded or copied to be read, and
// the parts of a model can be put together again as they are, unknown fields included.
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

interface Field {
  number: number;
  /** The value's bytes, without the tag or a length. */
  value: Uint8Array;
}

const utf8 = new TextDecoder('utf-8', { ignoreBOM: true });

/** Fields are named by their numbers. As in protobuf, the last of a single-valued field counts. */
export class Message {
  private readonly fields: Field[] = [];

  constructor(readonly bytes: Uint8Array) {
    const reader = new BinaryReader(bytes);
    while (reader.pos < reader.len) {
      const [number, type] = reader.tag();
      const value = type === WireType.LengthDelimited ? reader.bytes() : reader.skip(type, number);
      this.fields.push({ number, value });
    }
  }

  values(number: number): Uint8Array[] {
    return this.fields.filter((field) => field.number === number).map((field) => field.value);
  }

  value(number: number): Uint8Array | undefined {
    return this.fields.findLast((field) => field.number === number)?.value;
  }

  messages(number: number): Message[] {
    return this.values(number).map((value) => new Message(value));
  }

  message(number: number): Message | undefined {
    const value = this.value(number);
    return value && new Message(value);
  }

  strings(number: number): string[] {
    return this.values(number).map((value) => utf8.decode(value));
  }

  string(number: number): string {
    return utf8.decode(this.value(number));
  }

  /** A repeated number, packed or not. */
  repeated<T>(number: number, read: (reader: BinaryReader) => T): T[] {
    const items: T[] = [];
    for (const value of this.values(number)) {
      const reader = new BinaryReader(value);
      while (reader.pos < reader.len) items.push(read(reader));
    }
    return items;
  }

  integers(number: number): number[] {
    return this.repeated(number, (reader) => Number(reader.int64()));
  }

  integer(number: number): number | undefined {
    return this.integers(number).at(-1);
  }

  floats(number: number): number[] {
    return this.repeated(number, (reader) => reader.float());
  }
}

/** Encoded bytes, in pieces that are copied only once, by `join`. */
export type Pieces = readonly Uint8Array[];

const lengthOf = (pieces: Pieces) => pieces.reduce((sum, piece) => sum + piece.length, 0);

export function messageField(number: number, content: Pieces): Pieces {
  const header = new BinaryWriter().tag(number, WireType.LengthDelimited).uint32(lengthOf(content));
  return [header.finish(), ...content];
}

export function stringField(number: number, value: string): Pieces {
  return [new BinaryWriter().tag(number, WireType.LengthDelimited).string(value).finish()];
}

export function integerField(number: number, value: number): Pieces {
  return [new BinaryWriter().tag(number, WireType.Varint).int64(value).finish()];
}

export function join(pieces: Pieces): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(lengthOf(pieces));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

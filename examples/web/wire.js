// Waystation's frames, as docs/wire/protocol.md describes them.

const HEADER_BYTES = 38;
const LENGTH_BYTES = 4;
const MAGIC = 0x5452324f; // "O2RT"
const MAX_PAYLOAD_BYTES = 16_777_184;
const MAX_LENGTH = 16_843_026;
const COMPRESSED = 1;

export const VERSION = 2;

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder() };
export const toBytes = (text) => utf8.encoder.encode(text);
export const toText = (bytes) => utf8.decoder.decode(bytes);

/** Builds a payload. */
export class Writer {
  #bytes = [];

  u8(value) {
    this.#bytes.push(value & 0xff);
    return this;
  }

  u16(value) {
    return this.u8(value).u8(value >>> 8);
  }

  u32(value) {
    return this.u16(value).u16(value >>> 16);
  }

  sized(bytes) {
    this.u32(bytes.length).#bytes.push(...bytes);
    return this;
  }

  string(text) {
    return this.sized(toBytes(text));
  }

  finish() {
    return Uint8Array.from(this.#bytes);
  }
}

/** Takes a payload apart, and throws if it runs out. */
export class Reader {
  #bytes;
  #at = 0;

  constructor(bytes) {
    this.#bytes = bytes;
  }

  get done() {
    return this.#at === this.#bytes.length;
  }

  bytes(count) {
    if (count > this.#bytes.length - this.#at) throw new Error("a message is cut short");
    return this.#bytes.subarray(this.#at, (this.#at += count));
  }

  u8() {
    return this.bytes(1)[0];
  }

  u16() {
    return this.u8() + this.u8() * 0x100;
  }

  u32() {
    return this.u16() + this.u16() * 0x10000;
  }

  sized() {
    return this.bytes(this.u32());
  }

  string() {
    return toText(this.sized());
  }

  list(readOne) {
    const items = [];
    for (let left = this.u32(); left > 0; left--) items.push(readOne(this));
    return items;
  }
}

export function encodeFrame({ kind, flags = 0, session = 0, request = 0 }, payload) {
  const header = new Writer().u32(HEADER_BYTES - LENGTH_BYTES + payload.length).u16(0).u32(MAGIC).u16(VERSION).u16(kind);
  header.u32(flags).u32(session).u32(0).u32(0).u32(request).u32(payload.length);
  return join([header.finish(), payload]);
}

/** Finds the frames in a stream. One WebSocket message may hold several, or part of one. */
export class FrameDecoder {
  #pieces = [];
  #size = 0;
  #wanted = LENGTH_BYTES;

  *feed(bytes) {
    this.#pieces.push(bytes);
    this.#size += bytes.length;
    while (this.#size >= this.#wanted) {
      const all = this.#pieces.length === 1 ? this.#pieces[0] : join(this.#pieces);
      const length = new Reader(all).u32();
      if (length > MAX_LENGTH) throw new Error("that is not a Waystation router");
      const end = LENGTH_BYTES + length;
      const whole = all.length >= end;
      this.#pieces = [whole ? all.subarray(end) : all];
      this.#size = this.#pieces[0].length;
      this.#wanted = whole ? LENGTH_BYTES : end;
      if (whole) yield decodeFrame(new Reader(all.subarray(LENGTH_BYTES, end)), length);
    }
  }
}

function decodeFrame(reader, length) {
  const packetFlags = reader.u16();
  if (reader.u32() !== MAGIC || reader.u16() !== VERSION) throw new Error("that is not a Waystation router");
  const kind = reader.u16();
  const [flags, session, sender, target, request, size] = Array.from({ length: 6 }, () => reader.u32());
  const body = reader.bytes(length - (HEADER_BYTES - LENGTH_BYTES));
  return { kind, flags, session, sender, target, request, payload: packetFlags === COMPRESSED ? inflate(body, size) : body };
}

/** One self-contained LZ4 block: runs of literal bytes, each followed by a copy of earlier output. */
function inflate(block, size) {
  if (size > MAX_PAYLOAD_BYTES) throw new Error("a message is too large");
  const input = new Reader(block);
  const output = new Uint8Array(size);
  const readCount = (nibble) => {
    let count = nibble;
    for (let more = nibble === 15 ? 255 : 0; more === 255; count += more) more = input.u8();
    return count;
  };
  for (let at = 0; ; ) {
    const token = input.u8();
    const literals = input.bytes(readCount(token >> 4));
    output.set(literals, at);
    at += literals.length;
    if (input.done) return output;
    const distance = input.u16();
    const end = at + readCount(token & 15) + 4;
    if (distance === 0 || distance > at || end > size) throw new Error("a message is damaged");
    for (; at < end; at++) output[at] = output[at - distance];
  }
}

function join(pieces) {
  const all = new Uint8Array(pieces.reduce((size, piece) => size + piece.length, 0));
  pieces.reduce((at, piece) => (all.set(piece, at), at + piece.length), 0);
  return all;
}

import { deflateRawSync, inflateRawSync } from "node:zlib";

/** Small windows make the thousands of small trees of one run several times cheaper to pack. */
export function pack(json: string): Uint8Array<ArrayBuffer> {
  const options = json.length < 16_384 ? { level: 1, windowBits: 12, memLevel: 5, chunkSize: 4096 } : { level: 1 };
  return new Uint8Array(deflateRawSync(json, options));
}

export const unpack = <T>(bytes: Uint8Array): T => JSON.parse(inflateRawSync(bytes).toString()) as T;

/** Splits rows into statements that each hold up the event loop for a few milliseconds. */
export function* batches<T>(rows: T[], sizeOf: (row: T) => number = () => 0): Generator<T[]> {
  const [maxRows, maxBytes] = [500, 1_000_000];
  let [start, bytes] = [0, 0];
  for (const [at, row] of rows.entries()) {
    bytes += sizeOf(row);
    if (at + 1 - start < maxRows && bytes < maxBytes && at + 1 < rows.length) continue;
    yield rows.slice(start, at + 1);
    [start, bytes] = [at + 1, 0];
  }
}

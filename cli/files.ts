import { closeSync, createReadStream, openSync, read, statSync } from "node:fs";
import { promisify } from "node:util";
import { buffer } from "node:stream/consumers";
import { MAX_FILE_BYTES, MEGABYTE } from "@/lib/model/limits";
import { CommandError, explainFileError } from "./errors";

export interface NamedFile {
  name: string;
  bytes: Buffer;
}

const tooLarge = (name: string): CommandError =>
  new CommandError(`${name}: It is larger than the limit of ${MAX_FILE_BYTES / MEGABYTE} MB a file.`);

/** Reads the files named on the command line. `-` is standard input. */
export async function readFiles(paths: string[]): Promise<NamedFile[]> {
  if (paths.filter((path) => path === "-").length > 1) throw new CommandError("Standard input can be read only once.");
  return Promise.all(
    paths.map(async (path) =>
      path === "-"
        ? { name: "standard input", bytes: await buffer(capped(process.stdin, "standard input")) }
        : readFile(path),
    ),
  );
}

async function* capped(input: AsyncIterable<Buffer>, name: string): AsyncIterable<Buffer> {
  let total = 0;
  for await (const chunk of input) {
    if ((total += chunk.length) > MAX_FILE_BYTES) throw tooLarge(name);
    yield chunk;
  }
}

async function readFile(path: string): Promise<NamedFile> {
  try {
    const stats = statSync(path);
    if (stats.size > MAX_FILE_BYTES) throw tooLarge(path);
    // A pipe has no size to go by.
    return {
      name: path,
      bytes: stats.isFile() ? await readWhole(path, stats.size) : await buffer(capped(createReadStream(path), path)),
    };
  } catch (error) {
    throw explainFileError(error, `Cannot read ${path}`);
  }
}

/** One read in the background. `fs.readFile` would come back to the main thread for every half megabyte. */
async function readWhole(path: string, size: number): Promise<Buffer> {
  const descriptor = openSync(path, "r");
  const bytes = Buffer.allocUnsafe(size);
  try {
    let filled = 0;
    for (let count = 1; filled < size && count > 0; filled += count)
      count = (await promisify(read)(descriptor, bytes, filled, size - filled, filled)).bytesRead;
    return bytes.subarray(0, filled);
  } finally {
    closeSync(descriptor);
  }
}

import { readFileSync, statSync } from "node:fs";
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
      path === "-" ? { name: "standard input", bytes: await buffer(capped(process.stdin)) } : readFile(path),
    ),
  );
}

async function* capped(input: AsyncIterable<Buffer>): AsyncIterable<Buffer> {
  let total = 0;
  for await (const chunk of input) {
    if ((total += chunk.length) > MAX_FILE_BYTES) throw tooLarge("standard input");
    yield chunk;
  }
}

function readFile(path: string): NamedFile {
  try {
    if (statSync(path).size > MAX_FILE_BYTES) throw tooLarge(path);
    return { name: path, bytes: readFileSync(path) };
  } catch (error) {
    throw explainFileError(error, `Cannot read ${path}`);
  }
}

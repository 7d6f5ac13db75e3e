import type { Readable } from "node:stream";
import busboy from "busboy";
import { InputError } from "@/lib/model/errors";
import { MAX_FILES, MAX_FILE_BYTES, MAX_UPLOAD_BYTES, MEGABYTE } from "@/lib/model/limits";
import { fileTooLarge } from "@/lib/terraform/decode";
import type { InputFile } from "@/lib/terraform/read";

const MAX_FIELD_BYTES = 4096;

/** An error names the file, so the name must be short and harmless. */
const labelOf = (filename: string | undefined, position: number): string =>
  filename && /^[\w .()-]{1,80}$/.test(filename) ? filename : `File ${position}`;

/** Reads a multipart body into memory. It never touches the disk. */
export function readMultipart(
  body: Readable,
  contentType: string,
): Promise<{ files: InputFile[]; fields: Record<string, string> }> {
  return new Promise((resolve, reject) => {
    const files: InputFile[] = [];
    const fields = new Map<string, string>();
    let [count, total] = [0, 0];
    const damaged = (): void =>
      reject(
        new InputError(
          "damaged_file",
          "The upload is not a whole multipart/form-data body. It may have been cut off on its way.",
        ),
      );
    const pastLimit = (message: string): void => reject(new InputError("limit_exceeded", message));

    let parser: busboy.Busboy;
    try {
      parser = busboy({
        headers: { "content-type": contentType },
        limits: { files: MAX_FILES, fileSize: MAX_FILE_BYTES + 1, fields: 32, fieldSize: MAX_FIELD_BYTES },
      });
    } catch {
      return damaged();
    }
    parser.on("file", (_, stream, { filename }) => {
      const name = labelOf(filename, ++count);
      const chunks: Buffer[] = [];
      stream.on("data", (chunk: Buffer) => {
        chunks.push(chunk);
        if ((total += chunk.length) > MAX_UPLOAD_BYTES)
          pastLimit(`The upload is larger than the limit of ${MAX_UPLOAD_BYTES / MEGABYTE} MB for all its files.`);
      });
      stream.on("limit", () => pastLimit(`${name}: ${fileTooLarge().message}`));
      stream.on("error", damaged);
      stream.on("end", () => files.push({ name, bytes: Buffer.concat(chunks.splice(0)) }));
    });
    parser.on("field", (name, value) => {
      if (name === "file")
        reject(
          new InputError(
            "wrong_file",
            'The part named "file" was sent as a plain field. With curl, write -F file=@plan.json.',
          ),
        );
      if (value !== "") fields.set(name, value);
    });
    parser.on("filesLimit", () => pastLimit(`There are more files than the limit of ${MAX_FILES}.`));
    parser.on("error", damaged);
    parser.on("close", () => resolve({ files, fields: Object.fromEntries(fields) }));
    body.pipe(parser);
  });
}

export type InputErrorCode = "wrong_file" | "damaged_file" | "limit_exceeded" | "conflicting_files";

/** A fault in what was uploaded. The message is shown and logged, so it must never quote the input. */
export class InputError extends Error {
  constructor(
    readonly code: InputErrorCode,
    message: string,
  ) {
    super(message);
  }
}

/** An unexpected error's kind and where it arose. Its message is left out, since that may quote a plan. */
export function whereFrom(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const stack = error.stack ?? "";
  const frames = stack.slice(stack.indexOf(error.message) + error.message.length).match(/(?<=^\s+)at .*/gm) ?? [];
  return [error.name, (error as { code?: string }).code, ...frames.slice(0, 4)].filter(Boolean).join(" ");
}

/** A failure whose message is meant for the user, and holds nothing from a plan. */
export class CommandError extends Error {}

const REASONS: Record<string, string> = {
  ENOENT: "there is no such file or folder",
  EACCES: "permission is denied",
  EPERM: "permission is denied",
  EISDIR: "it is a folder",
  EEXIST: "a file is in the way",
  ENOTDIR: "a part of the path is not a folder",
  EROFS: "the file system is read-only",
  ENOSPC: "the disk is full",
  SQLITE_FULL: "the disk is full",
};

/** A CommandError if the file system refused, and otherwise the error as it was. */
export function explainFileError(error: unknown, failure: string): unknown {
  const reason = REASONS[(error as NodeJS.ErrnoException).code ?? ""];
  return reason ? new CommandError(`${failure}: ${reason}.`) : error;
}

import { InputError, whereFrom } from "@/lib/model/errors";
import { CommandError } from "./errors";
import { makeProgram } from "./program";

// A reader such as `head` may close the pipe early, and a server's log may fill its disk.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") process.exitCode = 1;
});

try {
  await makeProgram().parseAsync();
} catch (error) {
  const isOurs = error instanceof InputError || error instanceof CommandError;
  console.error(
    `plansift: ${isOurs ? error.message : `An internal error occurred. Please report it: ${whereFrom(error)}`}`,
  );
  process.exit(1);
}

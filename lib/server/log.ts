import { whereFrom } from "@/lib/model/errors";

/** One line of JSON on standard output. Callers pass counts, ids and codes: nothing from a plan, and no token. */
export function log(event: string, fields: Record<string, string | number | boolean | undefined>): void {
  console.log(JSON.stringify({ time: new Date().toISOString(), event, ...fields }));
}

export const logError = (error: unknown): void => log("error", { error: whereFrom(error) });

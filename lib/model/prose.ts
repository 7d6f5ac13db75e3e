import type { Path } from "./path";
import type { Side } from "./tree";

/** A value of the resource's tree; with `pick`, only those elements of a list. */
export interface ValueRef {
  node: number;
  side: Side | "stored";
  pick?: number[];
}

export type Ref = ValueRef | { pathOf: number } | { path: Path } | { address: string };

/**
 * Text that refers to values and never holds them. It is rendered after redaction, because a secret that was
 * shortened or escaped into a sentence could not be found again.
 */
export type Prose = (string | Ref)[];

/** A string cannot be interpolated, so a value cannot slip in by accident. Fixed words go in as `[words]`. */
export function prose(words: TemplateStringsArray, ...parts: (number | Ref | Prose)[]): Prose {
  const result: Prose = [];
  const add = (part: string | Ref): void => {
    const last = result.at(-1);
    if (typeof part === "string" && typeof last === "string") result[result.length - 1] = last + part;
    else if (part !== "") result.push(part);
  };
  words.forEach((text, at) => {
    add(text);
    const part = parts[at];
    if (Array.isArray(part)) part.forEach(add);
    else if (part !== undefined) add(typeof part === "number" ? formatCount(part) : part);
  });
  return result;
}

export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ",");

export const counted = (count: number, noun: string, plural: string = `${noun}s`): string =>
  `${formatCount(count)} ${count === 1 ? noun : plural}`;

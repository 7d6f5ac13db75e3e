import { diffLines, diffWordsWithSpace } from "diff";
import type { Side } from "@/lib/model/tree";

export interface TextPart {
  text: string;
  isChanged: boolean;
}

/** Past these, the two texts are shown with nothing picked out. */
const MAX_LENGTH = 200_000;
const MAX_EDITS = 400;

const CONTEXT_LINES = 3;

/** One side of two strings, with the words or lines that differ marked. Long unchanged stretches of lines are counted. */
export function textParts(before: string, after: string, side: Side): TextPart[] {
  const byLine = before.trimEnd().includes("\n") || after.trimEnd().includes("\n");
  const options = { maxEditLength: MAX_EDITS };
  const changes =
    before.length + after.length > MAX_LENGTH
      ? undefined
      : byLine
        ? diffLines(before, after, options)
        : diffWordsWithSpace(before, after, options);
  if (!changes) return [{ text: side === "before" ? before : after, isChanged: false }];
  return changes
    .filter((change) => !(side === "before" ? change.added : change.removed))
    .map(({ value, added, removed }) => ({
      text: added || removed ? showEnds(value) : byLine ? abridge(value) : value,
      isChanged: added || removed,
    }));
}

/** A difference in white space alone would be invisible. */
const showEnds = (text: string): string =>
  (text.trim() === "" ? text.replaceAll(" ", "·").replaceAll("\t", "→").replaceAll("\n", "↵\n") : text).replaceAll(
    "\r",
    "␍",
  );

function abridge(text: string): string {
  const lines = text.split(/(?<=\n)/);
  const hidden = lines.length - 2 * CONTEXT_LINES;
  return hidden < 3
    ? text
    : [...lines.slice(0, CONTEXT_LINES), `⋯ ${hidden} unchanged lines\n`, ...lines.slice(-CONTEXT_LINES)].join("");
}

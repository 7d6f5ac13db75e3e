import { setFlagsFromString } from "node:v8";

/**
 * For a process that does one analysis and ends. Left to itself, V8 spends more on inlining the many small rules
 * than so short a run wins back: this takes about a sixth off a large plan. Call it once all code is loaded.
 */
export function tuneForOneAnalysis(): void {
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
}

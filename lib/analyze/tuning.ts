import { setFlagsFromString } from "node:v8";

/** For a process that does one analysis and ends. Call it once all code is loaded. */
export function tuneForOneAnalysis(): void {
  // V8 would spend more on inlining the many small rules than so short a run wins back.
  setFlagsFromString("--max-inlined-bytecode-size-cumulative=100");
  // The young generation ends up at its full size anyway, and every step on the way copies what is alive.
  setFlagsFromString("--semi-space-growth-factor=16");
}

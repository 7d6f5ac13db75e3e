import fc from "fast-check";

// A fixed seed keeps a failure repeatable. Set SEED and RUNS to explore further.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 20260101), numRuns: Number(process.env.RUNS ?? 300) });

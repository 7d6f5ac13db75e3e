import { VERDICTS } from "@/lib/model/finding";
import type { JsonReport } from "@/lib/report/json";

export const FAIL_ON = [...VERDICTS, "replace", "delete"] as const;
export type FailOn = (typeof FAIL_ON)[number];

export const EXIT_FAIL_ON = 2;

/** An accepted finding is left out. A replacement or a delete counts whatever its verdict: it is still an outage. */
export function meetsFailOn({ findings }: JsonReport, conditions: FailOn[]): boolean {
  return findings.some(({ verdict, accepted, action, address }) =>
    conditions.some((condition) =>
      condition === action ? !/^output\.[^.]+$/.test(address) : condition === verdict && !accepted,
    ),
  );
}

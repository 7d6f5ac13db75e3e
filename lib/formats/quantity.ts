import { decimalKey, parseDecimal } from "@/lib/model/decimal";

const POWERS_OF_TEN: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
const POWERS_OF_1024 = ["Ki", "Mi", "Gi", "Ti", "Pi", "Ei"];

/** A Kubernetes-style quantity: `500m`, `2k`, `1Gi`. The suffix is case-sensitive. */
export function canonicalQuantity(text: string): string | undefined {
  const [, amount = "", suffix = ""] =
    /^(\d+\.?\d*|\.\d+)([KMGTPE]i|[numkMGTPE])?$/.exec(text.length < 64 ? text : "") ?? [];
  const decimal = parseDecimal(amount);
  if (!decimal) return undefined;
  return decimalKey({
    digits: decimal.digits * 1024n ** BigInt(POWERS_OF_1024.indexOf(suffix) + 1),
    exponent: decimal.exponent + (POWERS_OF_TEN[suffix] ?? 0),
  });
}

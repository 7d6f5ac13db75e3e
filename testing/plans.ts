import { readFileSync } from "node:fs";
import { analyze } from "@/lib/analyze/analyze";
import { toJsonReport } from "@/lib/report/json";
import { planOf, type Resource } from "./plan-builder";

export { constant, planOf, refers, type Resource } from "./plan-builder";

export const fixture = (path: string) => readFileSync(`fixtures/${path}`);

type Content = string | Buffer | object;

export const filesOf = (...contents: Content[]) =>
  contents.map((content, at) => ({
    name: `file ${at + 1}`,
    bytes: Buffer.isBuffer(content)
      ? content
      : Buffer.from(typeof content === "string" ? content : JSON.stringify(content)),
  }));

export const analyzed = (...contents: Content[]) => analyze(filesOf(...contents)).report;
export const reportOf = (...contents: Content[]) => toJsonReport(analyzed(...contents));
export const findingsOf = (...resources: Resource[]) => reportOf(planOf(resources)).findings;

export const brief = ({ path, cause, verdict }: { path: string; cause: string; verdict: string }) =>
  `${path} ${cause} ${verdict}`.trim();

/** The first resource's findings, each as "path cause verdict". */
export function verdictsOf(...resources: Resource[]) {
  const address = resources[0]!.address ?? "example_thing.main";
  return findingsOf(...resources)
    .filter((finding) => finding.address === address)
    .map(brief);
}

/** "cause verdict" for each finding, where one attribute goes from `before` to `after`. */
export function judged(name: string, before: unknown, after: unknown, rest: Resource = {}) {
  return findingsOf({ before: { [name]: before }, after: { [name]: after }, ...rest })
    .map(({ cause, verdict }) => `${cause} ${verdict}`)
    .join(", ");
}

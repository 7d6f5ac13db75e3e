// The analysis process. It is the only one that ever holds an upload, and it sends back only redacted rows.
import { analyze } from "@/lib/analyze/analyze";
import { tuneForOneAnalysis } from "@/lib/analyze/tuning";
import { InputError } from "@/lib/model/errors";
import { rowsOf } from "@/lib/model/rows";
import { previewOf } from "@/lib/report/preview";
import { summarize } from "@/lib/report/summary";
import { packRun } from "@/lib/store/packed-run";
import { readMultipart } from "./multipart";
import type { JobReply, JobRequest } from "./protocol";

async function work({ contentType, digestKey }: JobRequest): Promise<JobReply> {
  try {
    const { files, fields } = await readMultipart(process.stdin, contentType);
    tuneForOneAnalysis();
    const { report, traces } = analyze(files, { digestKey: Buffer.from(digestKey) });
    return {
      fields,
      bytes: files.reduce((sum, { bytes }) => sum + bytes.length, 0),
      run: packRun(report, traces, previewOf),
      summary: summarize(rowsOf(report.resources)),
    };
  } catch (error) {
    if (error instanceof InputError)
      return {
        error: { status: error.code === "limit_exceeded" ? 413 : 422, code: error.code, message: error.message },
      };
    return {
      error: {
        status: 500,
        code: "analysis_failed",
        message:
          'The analysis failed on a fault in Plansift. Nothing was stored. "plansift analyze" on the same files shows where.',
      },
    };
  }
}

// A stop signal goes to the whole process group. The server finishes what is under way, and then this ends with it.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => {});
process.on("disconnect", () => process.exit());
process.once("message", async (request: JobRequest) => process.send?.(await work(request)));

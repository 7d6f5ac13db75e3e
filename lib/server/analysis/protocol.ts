import type { Summary } from "@/lib/report/summary";
import type { PackedRun } from "@/lib/store/packed-run";

/** The server's one message to an analysis process. The upload follows on standard input. */
export interface JobRequest {
  contentType: string;
  digestKey: string;
}

export interface JobSuccess {
  fields: Record<string, string>;
  bytes: number;
  run: PackedRun;
  summary: Summary;
}

export type JobReply = JobSuccess | { error: { status: number; code: string; message: string } };

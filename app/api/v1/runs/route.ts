import { z } from "zod";
import { created, route } from "@/lib/server/http/route";
import { describeRun, listRuns } from "@/lib/server/runs";
import { baseUrl } from "@/lib/server/runtime";
import { uploadRun } from "@/lib/server/uploads";
import { pageNumber, stackName } from "@/lib/server/validation";

export const GET = route("read", ({ actor, query }) => {
  const { page, stack } = query(z.object({ page: pageNumber, stack: stackName.optional() }));
  return listRuns(actor, page, 50, stack);
});

export const POST = route("upload", async ({ actor, request: { body, headers } }) => {
  const run = await uploadRun(actor, {
    body,
    contentType: headers.get("content-type"),
    idempotencyKey: headers.get("idempotency-key"),
  });
  return created({ id: run.id, url: `${baseUrl(headers)}/runs/${run.id}`, summary: describeRun(run).summary });
});

import { z } from "zod";
import { toJsonReport } from "@/lib/report/json";
import { renderMarkdown } from "@/lib/report/markdown";
import { renderText } from "@/lib/report/text";
import { route, text } from "@/lib/server/http/route";
import { readReport } from "@/lib/server/reports";
import { requireRun } from "@/lib/server/runs";
import { baseUrl } from "@/lib/server/runtime";

export const GET = route<{ id: string }>("read", async ({ actor, params, query, request }) => {
  const { format } = query(z.object({ format: z.enum(["json", "text", "markdown"]).default("json") }));
  const report = await readReport(await requireRun(actor, params.id));
  if (format === "markdown")
    return text(renderMarkdown(report, `${baseUrl(request.headers)}/runs/${params.id}`), "text/markdown");
  return format === "text" ? text(renderText(toJsonReport(report)), "text/plain") : toJsonReport(report);
});

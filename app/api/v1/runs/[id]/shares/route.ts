import { created, route } from "@/lib/server/http/route";
import { requireRun } from "@/lib/server/runs";
import { baseUrl } from "@/lib/server/runtime";
import { createShare, shareSchema } from "@/lib/server/shares";

export const POST = route<{ id: string }>("edit", async ({ actor, params, json, request }) => {
  const share = await createShare(actor, await requireRun(actor, params.id), await json(shareSchema));
  return created({ ...share, url: baseUrl(request.headers) + share.path });
});

import { route, text } from "@/lib/server/http/route";
import { requireRun } from "@/lib/server/runs";
import { shareAsHtml } from "@/lib/server/share-file";
import { freeze, shareSchema } from "@/lib/server/shares";

export const POST = route<{ id: string }>("edit", async ({ actor, params, json }) => {
  const shared = await freeze(await requireRun(actor, params.id), await json(shareSchema));
  return text(await shareAsHtml(shared), "text/html", "plansift-share.html");
});

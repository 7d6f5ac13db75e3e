import { route } from "@/lib/server/http/route";
import { requireRun } from "@/lib/server/runs";
import { freeze, shareSchema } from "@/lib/server/shares";

export const POST = route<{ id: string }>("edit", async ({ actor, params, json }) =>
  freeze(await requireRun(actor, params.id), await json(shareSchema)),
);

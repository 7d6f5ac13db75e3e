import { route } from "@/lib/server/http/route";
import { outlineSchema, readOutline } from "@/lib/server/reports";
import { requireRun } from "@/lib/server/runs";

export const GET = route<{ id: string }>("read", async ({ actor, params, query }) =>
  readOutline(await requireRun(actor, params.id), query(outlineSchema)),
);

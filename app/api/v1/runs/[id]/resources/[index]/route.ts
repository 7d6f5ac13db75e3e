import { z } from "zod";
import { route } from "@/lib/server/http/route";
import { readResourceView } from "@/lib/server/reports";
import { requireRun } from "@/lib/server/runs";
import { validate, wholeNumber } from "@/lib/server/validation";

export const GET = route<{ id: string; index: string }>("read", async ({ actor, params, query }) => {
  const { whole } = query(z.object({ whole: z.stringbool().default(false) }));
  return readResourceView(await requireRun(actor, params.id), validate(wholeNumber, params.index), whole);
});

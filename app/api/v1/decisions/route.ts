import { created, route } from "@/lib/server/http/route";
import { decide, decisionSchema } from "@/lib/server/items";

export const POST = route("edit", async ({ actor, json }) =>
  created({ items: await decide(actor, await json(decisionSchema)) }),
);

import { appliedSchema, setApplied } from "@/lib/server/applies";
import { route } from "@/lib/server/http/route";

export const POST = route<{ id: string }>("upload", async ({ actor, params, json }) =>
  setApplied(actor, params.id, true, (await json(appliedSchema)).justNow),
);

export const DELETE = route<{ id: string }>("edit", ({ actor, params }) => setApplied(actor, params.id, false));

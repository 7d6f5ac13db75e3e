import { route } from "@/lib/server/http/route";
import { changeRun, describeRun, removeRun, requireRun, runChangeSchema } from "@/lib/server/runs";

export const GET = route<{ id: string }>("read", async ({ actor, params }) =>
  describeRun(await requireRun(actor, params.id)),
);

export const PATCH = route<{ id: string }>("edit", async ({ actor, params, json }) =>
  changeRun(actor, params.id, await json(runChangeSchema)),
);

export const DELETE = route<{ id: string }>("edit", ({ actor, params }) => removeRun(actor, params.id));

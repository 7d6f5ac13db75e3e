import { route } from "@/lib/server/http/route";
import { setApplied } from "@/lib/server/runs";

export const POST = route<{ id: string }>("upload", ({ actor, params }) => setApplied(actor, params.id, true));

export const DELETE = route<{ id: string }>("edit", ({ actor, params }) => setApplied(actor, params.id, false));

import { openExample } from "@/lib/server/examples";
import { created, route } from "@/lib/server/http/route";

export const POST = route<{ name: string }>("edit", async ({ actor, params }) => created({ path: await openExample(actor, params.name) }));

import { created, route } from "@/lib/server/http/route";
import { issueToken, tokenSchema } from "@/lib/server/team/members";

export const POST = route("admin", async ({ actor, json }) =>
  created(await issueToken(actor, await json(tokenSchema))),
);

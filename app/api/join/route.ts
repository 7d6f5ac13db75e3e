import { route } from "@/lib/server/http/route";
import { join, joinSchema } from "@/lib/server/team/invitations";

export const POST = route("public", async ({ json }) => join(await json(joinSchema)));

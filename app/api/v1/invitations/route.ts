import { created, route } from "@/lib/server/http/route";
import { baseUrl } from "@/lib/server/runtime";
import { invitationSchema, invite } from "@/lib/server/team/invitations";

export const POST = route("admin", async ({ actor, json, request }) =>
  created({ url: baseUrl(request.headers) + (await invite(actor, await json(invitationSchema))) }),
);

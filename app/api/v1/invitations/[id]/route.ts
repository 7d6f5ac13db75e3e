import { route } from "@/lib/server/http/route";
import { withdrawInvitation } from "@/lib/server/team/invitations";

export const DELETE = route<{ id: string }>("admin", ({ params }) => withdrawInvitation(params.id));

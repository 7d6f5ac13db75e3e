import { route } from "@/lib/server/http/route";
import { revokeToken } from "@/lib/server/team/members";

export const DELETE = route<{ id: string }>("admin", ({ params }) => revokeToken(params.id));

import { route } from "@/lib/server/http/route";
import { revokeShare } from "@/lib/server/shares";

export const DELETE = route<{ id: string }>("edit", ({ params }) => revokeShare(params.id));

import { route } from "@/lib/server/http/route";
import { changeUser, userChangeSchema } from "@/lib/server/team/members";

export const PATCH = route<{ id: string }>("admin", async ({ params, json }) =>
  changeUser(params.id, await json(userChangeSchema)),
);

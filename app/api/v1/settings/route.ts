import { z } from "zod";
import { route } from "@/lib/server/http/route";
import { switchShares } from "@/lib/server/shares";

export const PATCH = route("admin", async ({ json }) =>
  switchShares((await json(z.object({ publicShares: z.boolean() }))).publicShares),
);

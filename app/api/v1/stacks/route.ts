import { z } from "zod";
import { route } from "@/lib/server/http/route";
import { listStacks } from "@/lib/server/stacks";
import { pageNumber, shortText } from "@/lib/server/validation";

export const GET = route("read", ({ actor, query }) => {
  const { page, ...filter } = query(z.object({ page: pageNumber, prefix: shortText, search: shortText }));
  return listStacks(actor, filter, page, 50);
});

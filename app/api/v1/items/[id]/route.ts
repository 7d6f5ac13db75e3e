import { z } from "zod";
import { route } from "@/lib/server/http/route";
import { readItem } from "@/lib/server/items";
import { pageNumber } from "@/lib/server/validation";

export const GET = route<{ id: string }>("read", ({ actor, params, query }) =>
  readItem(actor, params.id, query(z.object({ page: pageNumber })).page),
);

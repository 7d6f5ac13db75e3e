import { z } from "zod";
import { route } from "@/lib/server/http/route";
import { listShares } from "@/lib/server/shares";
import { pageNumber } from "@/lib/server/validation";

export const GET = route("edit", ({ query }) => listShares(query(z.object({ page: pageNumber })).page));

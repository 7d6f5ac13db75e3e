import { route } from "@/lib/server/http/route";
import { itemQuerySchema, listItems } from "@/lib/server/items";

export const GET = route("read", ({ actor, query }) => listItems(actor, query(itemQuerySchema)));

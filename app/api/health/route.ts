import { route } from "@/lib/server/http/route";
import { checkHealth } from "@/lib/server/health";

export const GET = route("public", checkHealth);

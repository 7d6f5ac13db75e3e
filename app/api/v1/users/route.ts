import { route } from "@/lib/server/http/route";
import { readTeam } from "@/lib/server/team/members";

export const GET = route("admin", readTeam);

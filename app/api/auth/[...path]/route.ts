import { route } from "@/lib/server/http/route";
import { handleAuth } from "@/lib/server/team/auth";

const handler = route<{ path: string[] }>("public", ({ request, params }) => handleAuth(request, params.path));

export { handler as GET, handler as POST };

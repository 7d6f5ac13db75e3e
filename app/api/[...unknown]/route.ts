import { notFound } from "@/lib/server/http-error";
import { route } from "@/lib/server/http/route";

/** Scripts get an error in JSON, and not the page for people. */
const noSuchRoute = route("read", () => Promise.reject(notFound("route")));

export { noSuchRoute as GET, noSuchRoute as POST, noSuchRoute as PUT, noSuchRoute as PATCH, noSuchRoute as DELETE };

import { APIError, betterAuth } from "better-auth";
import { genericOAuth } from "better-auth/plugins/generic-oauth";
import { authDatabase, findUser } from "@/lib/store/team";
import { notFound } from "../http-error";
import { log } from "../log";
import { baseUrl, isTeamMode, runtime, singleton, type OidcSettings } from "../runtime";

export const MIN_PASSWORD_LENGTH = 12;
export const MAX_PASSWORD_LENGTH = 128;

export const ACCOUNT_DISABLED = "This account is disabled. Ask an admin to enable it.";

/** All of better-auth that is reachable. Signing up is not among it. */
const OPEN_PATHS = new Set(["sign-in/email", "sign-in/social", "callback/oidc", "sign-out"]);

function openIdConnect({ issuer, clientId, clientSecret, domains }: OidcSettings): ReturnType<typeof genericOAuth> {
  return genericOAuth({
    config: [
      {
        providerId: "oidc",
        discoveryUrl: `${issuer}/.well-known/openid-configuration`,
        clientId,
        clientSecret,
        scopes: ["openid", "email", "profile"],
        pkce: true,
        requireIdTokenVerification: true,
        disableProviderLogout: true,
        // This runs at every sign-in, and a profile with no address is refused.
        mapProfileToUser: ({ email, name, email_verified: verified }) => {
          const isAllowed =
            verified !== false &&
            verified !== "false" &&
            domains.includes(email?.toLowerCase().split("@").at(-1) ?? "");
          return isAllowed ? { email, name: name || (email ?? "") } : { email: null };
        },
      },
    ],
  });
}

async function refuseDisabled(id: string): Promise<void> {
  if ((await findUser({ id }))?.disabled)
    throw new APIError("FORBIDDEN", { code: "ACCOUNT_DISABLED", message: ACCOUNT_DISABLED });
}

type Auth = Pick<ReturnType<typeof betterAuth>, "handler"> & {
  api: Pick<ReturnType<typeof betterAuth>["api"], "getSession">;
};

export function auth(): Auth {
  return singleton("auth", () => {
    const { settings, keys } = runtime();
    return betterAuth({
      baseURL: baseUrl(),
      secret: keys.signing,
      database: authDatabase(),
      // The server's own guard has already refused every foreign origin.
      trustedOrigins: (request) => [request?.headers.get("origin") ?? baseUrl()],
      emailAndPassword: {
        enabled: true,
        disableSignUp: true,
        minPasswordLength: MIN_PASSWORD_LENGTH,
        maxPasswordLength: MAX_PASSWORD_LENGTH,
      },
      account: { accountLinking: { enabled: false }, encryptOAuthTokens: true },
      databaseHooks: { session: { create: { before: ({ userId }) => refuseDisabled(userId) } } },
      advanced: { cookiePrefix: "plansift", useSecureCookies: baseUrl().startsWith("https:") },
      onAPIError: { errorURL: "/sign-in" },
      rateLimit: { enabled: false },
      telemetry: { enabled: false },
      logger: { level: "error", log: (_, message) => log("sign-in", { message }) },
      plugins: settings.oidc ? [openIdConnect(settings.oidc)] : [],
    }) as Auth;
  });
}

export function handleAuth(request: Request, path: string[]): Promise<Response> {
  if (!isTeamMode() || !OPEN_PATHS.has(path.join("/"))) throw notFound("route");
  return auth().handler(request);
}

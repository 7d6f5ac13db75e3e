import type { Metadata } from "next";
import { redirect } from "next/navigation";
import { SignInForm } from "@/components/team/SignInForm";
import { Doorstep } from "@/components/ui/Doorstep";
import { isTeamMode, settings } from "@/lib/server/runtime";
import { ACCOUNT_DISABLED } from "@/lib/server/team/auth";
import { page } from "../pages";

export const metadata: Metadata = { title: "Sign in" };

function problemOf(code: string | undefined): string | undefined {
  if (code === undefined) return undefined;
  if (/disabled/i.test(code)) return ACCOUNT_DISABLED;
  if (/email/.test(code)) return "That account has no verified e-mail address in a domain that is allowed here.";
  return /not_linked/.test(code)
    ? "That e-mail address has an account with a password. Sign in with it."
    : "Single sign-on failed. Try again, or ask an admin.";
}

export default page("public", ({ search }) => {
  if (!isTeamMode()) redirect("/");
  // Only a path on this server: "//host" and "/\host" would lead elsewhere.
  const next = /^\/(?![/\\])[\x21-\x7e]*$/.test(search.next ?? "") ? search.next! : "/";
  return (
    <Doorstep title="Sign in">
      <SignInForm next={next} hasOidc={settings().oidc !== undefined} problem={problemOf(search.error)} />
    </Doorstep>
  );
});

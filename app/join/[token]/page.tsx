import type { Metadata } from "next";
import { notFound } from "next/navigation";
import { JoinForm } from "@/components/team/JoinForm";
import { Doorstep } from "@/components/ui/Doorstep";
import { MIN_PASSWORD_LENGTH } from "@/lib/server/team/auth";
import { openInvitation } from "@/lib/server/team/invitations";
import { page } from "../../pages";

export const metadata: Metadata = { title: "Join" };

export default page<{ token: string }>("public", async ({ params: { token } }) => {
  const { kind, role, email } = (await openInvitation(token)) ?? notFound();
  const title =
    kind === "first-admin"
      ? "Make the first admin account"
      : kind === "recovery"
        ? "Set a new admin password"
        : `Join as ${role === "admin" ? "an" : "a"} ${role}`;
  return (
    <Doorstep title={title}>
      <JoinForm token={token} email={email} minPasswordLength={MIN_PASSWORD_LENGTH} />
    </Doorstep>
  );
});

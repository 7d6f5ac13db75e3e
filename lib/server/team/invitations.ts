import { hashPassword } from "better-auth/crypto";
import { z } from "zod";
import { atomically } from "@/lib/store/client";
import * as store from "@/lib/store/team";
import { ROLES, type Actor, type Role } from "../access";
import { HttpError, conflict, notFound } from "../http-error";
import { hashToken, randomId, randomToken } from "../secrets";
import { DAY_MS } from "../time";
import { MAX_PASSWORD_LENGTH, MIN_PASSWORD_LENGTH } from "./auth";

const email = z.email().max(254).toLowerCase();

export const invitationSchema = z.object({ role: z.enum(ROLES), email: email.optional() });

export const joinSchema = z.object({
  token: z.string().max(100),
  email,
  name: z.string().trim().min(1).max(100),
  password: z.string().min(MIN_PASSWORD_LENGTH).max(MAX_PASSWORD_LENGTH),
});

const LIFETIMES = { invite: 7 * DAY_MS, "first-admin": DAY_MS, recovery: DAY_MS / 24 };

/** Returns the path of a link that works once. */
async function issue(kind: keyof typeof LIFETIMES, role: Role, createdBy: string, address?: string): Promise<string> {
  const token = randomToken();
  await store.createInvitation({
    id: randomId(),
    tokenHash: hashToken(token),
    kind,
    role,
    email: address ?? null,
    createdBy,
    expiresAt: Date.now() + LIFETIMES[kind],
  });
  return `/join/${token}`;
}

export const invite = (actor: Actor, { role, email: address }: z.infer<typeof invitationSchema>): Promise<string> =>
  issue("invite", role, actor.name, address);

/** While there is no admin, each start makes a new link and ends the last one. */
export async function firstAdminLink(): Promise<string | undefined> {
  await store.deleteInvitations({ kind: "first-admin" });
  return (await store.countActiveAdmins()) === 0 ? issue("first-admin", "admin", "the server") : undefined;
}

/** For whoever has the data folder: sets a new password for that address and makes it an admin. */
export const recoveryLink = (address: string): Promise<string> =>
  issue("recovery", "admin", "the command line", address.toLowerCase());

export async function openInvitation(token: string): Promise<store.InvitationRow | undefined> {
  const invitation = await store.findInvitation(hashToken(token));
  return invitation && invitation.expiresAt > Date.now() ? invitation : undefined;
}

export async function join({ token, password, ...person }: z.infer<typeof joinSchema>): Promise<void> {
  const usable = async (): Promise<store.InvitationRow> => {
    const invitation = await openInvitation(token);
    if (!invitation)
      throw new HttpError(404, "not_found", "This link is wrong, used or expired. Ask an admin for a new one.");
    if ((invitation.email ?? person.email) !== person.email) throw conflict("This link is for another e-mail address.");
    if (invitation.kind === "invite" && (await store.findUser({ email: person.email })))
      throw conflict("That e-mail address already has an account. Sign in with it.");
    return invitation;
  };
  // Checked first because hashing is slow, and again because someone else may use the link meanwhile.
  await usable();
  const hash = await hashPassword(password);
  await atomically(async () => {
    const { id, role } = await usable();
    await store.deleteInvitations({ id });
    await store.saveUserWithPassword({ ...person, role }, hash);
  });
}

export async function withdrawInvitation(id: string): Promise<void> {
  if (!(await store.deleteInvitations({ id }))) throw notFound("invitation");
}

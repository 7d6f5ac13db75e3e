"use client";

import type { ReactNode } from "react";
import { api, useChange } from "../api";

export function RoleSelect({
  userId,
  email,
  role,
  roles,
}: {
  userId: string;
  email: string;
  role: string;
  roles: readonly string[];
}): ReactNode {
  const change = useChange((next: string) => api(`/api/v1/users/${userId}`, "PATCH", { role: next }));
  return (
    <>
      <select
        aria-label={`Role of ${email}`}
        value={role}
        disabled={change.isPending}
        onChange={(event) => change.mutate(event.target.value)}
      >
        {roles.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {change.error && (
        <span className="inline-error" role="alert">
          {change.error.message}
        </span>
      )}
    </>
  );
}

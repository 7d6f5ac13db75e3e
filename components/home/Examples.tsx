"use client";

import { useMutation } from "@tanstack/react-query";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import type { Example } from "@/lib/server/examples";
import { api } from "../api";
import { Problem } from "../ui/Problem";

export function Examples({ examples }: { examples: Example[] }): ReactNode {
  const router = useRouter();
  const open = useMutation({
    mutationFn: (name: string) => api<{ path: string }>(`/api/v1/examples/${name}`, "POST"),
    onSuccess: ({ path }) => router.push(path),
  });
  const opening = open.isPending || open.isSuccess ? open.variables : undefined;
  return (
    <section className="stack">
      <h2>
        Or try an example <span className="muted">real plans, analyzed when you click</span>
      </h2>
      <Problem error={open.error} />
      <div className="examples">
        {examples.map(({ name, title, description }) => (
          <button key={name} type="button" disabled={opening !== undefined} onClick={() => open.mutate(name)}>
            <strong>{title}</strong>
            <span className="muted">{opening === name ? "Analyzing…" : description}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

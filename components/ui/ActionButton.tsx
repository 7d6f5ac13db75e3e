"use client";

import type { ReactNode } from "react";
import { api, useChange } from "../api";

interface Props {
  path: string;
  method: string;
  body?: object;
  className?: string;
  children: ReactNode;
}

/** One request that needs no confirmation. */
export function ActionButton({ path, method, body, className = "button", children }: Props): ReactNode {
  const change = useChange(() => api(path, method, body));
  return (
    <>
      <button type="button" className={className} disabled={change.isPending} onClick={() => change.mutate()}>
        {children}
      </button>
      {change.error && (
        <span className="inline-error" role="alert">
          {change.error.message}
        </span>
      )}
    </>
  );
}

"use client";

import type { MouseEvent, ReactNode } from "react";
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
  // By the second click of a double click, the button may already do the opposite.
  const onClick = ({ detail }: MouseEvent): void => void (detail <= 1 && change.mutate());
  return (
    <>
      <button type="button" className={className} disabled={change.isPending} onClick={onClick}>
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

import type { ReactNode } from "react";

/** An error in place. Commands in its message are between backticks. */
export function Problem({ error }: { error: Error | string | null | undefined }): ReactNode {
  if (!error) return null;
  const parts = (typeof error === "string" ? error : error.message).split("`");
  return (
    <p className="notice error" role="alert">
      {parts.map((part, at) => (at % 2 === 1 ? <code key={at}>{part}</code> : part))}
    </p>
  );
}

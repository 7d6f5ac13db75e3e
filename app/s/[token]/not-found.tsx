import type { ReactNode } from "react";
import { Doorstep } from "@/components/ui/Doorstep";

/** One page for a link that is wrong, expired or revoked, so that it tells nobody which. */
export default function NoSuchShare(): ReactNode {
  return (
    <Doorstep title="This link does not open anything">
      <p className="muted">It may be mistyped, or the share may have ended. Ask whoever sent it for a new one.</p>
    </Doorstep>
  );
}

import Link from "next/link";
import type { ReactNode } from "react";
import { Doorstep } from "@/components/ui/Doorstep";

export default function NotFound(): ReactNode {
  return (
    <Doorstep title="There is nothing here">
      <p className="muted">The link may be wrong, or what it led to may have been deleted.</p>
      <Link className="button" href="/" prefetch={false}>
        Go to the dashboard
      </Link>
    </Doorstep>
  );
}

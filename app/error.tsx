"use client";

import type { ReactNode } from "react";
import { Doorstep } from "@/components/ui/Doorstep";

export default function ErrorPage(): ReactNode {
  return (
    <Doorstep title="This page could not be shown">
      <p className="muted">Nothing is lost. The server&apos;s log says what went wrong.</p>
      <button type="button" className="button" onClick={() => location.reload()}>
        Try again
      </button>
    </Doorstep>
  );
}

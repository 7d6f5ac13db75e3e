"use client";

import type { ReactNode } from "react";
import { deleteAndLeave } from "../api";
import { FormDialog } from "../ui/FormDialog";

export function DeleteStack({ name }: { name: string }): ReactNode {
  return (
    <FormDialog
      opener="Delete"
      title={`Delete ${name}?`}
      submit="Delete the stack"
      isDangerous
      onSubmit={() => deleteAndLeave(`/api/v1/stacks/${name}`, "/stacks")}
    >
      <p>All its runs go with it, with their share links, and so do its notes and decisions. This cannot be undone.</p>
    </FormDialog>
  );
}

"use client";

import { useId, useRef, type FormEvent, type ReactNode } from "react";
import { fieldsOf, useChange } from "../api";
import { Problem } from "./Problem";

interface Props {
  /** The button that opens it. */
  opener: ReactNode;
  openerClass?: string;
  title: string;
  submit: string;
  isDangerous?: boolean;
  onSubmit(fields: Record<string, string>): Promise<unknown>;
  children: ReactNode;
}

/** A button that asks before it changes something. On an error the dialog stays, with what was typed. */
export function FormDialog({
  opener,
  openerClass = "button",
  title,
  submit,
  isDangerous,
  onSubmit,
  children,
}: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const change = useChange(onSubmit);
  const send = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    change.mutate(fieldsOf(event.currentTarget), { onSuccess: () => dialog.current?.close() });
  };
  return (
    <>
      <button type="button" className={openerClass} onClick={() => dialog.current?.showModal()}>
        {opener}
      </button>
      <dialog ref={dialog} aria-labelledby={titleId} onClose={change.reset}>
        <form className="stack" onSubmit={send}>
          <h2 id={titleId}>{title}</h2>
          {children}
          <Problem error={change.error} />
          <div className="actions end">
            <button type="button" className="button" onClick={() => dialog.current?.close()}>
              Cancel
            </button>
            <button className={`button ${isDangerous ? "danger" : "primary"}`} disabled={change.isPending}>
              {submit}
            </button>
          </div>
        </form>
      </dialog>
    </>
  );
}

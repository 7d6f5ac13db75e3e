import type { FormEvent, ReactNode } from "react";
import { counted } from "@/lib/model/prose";
import { fieldsOf } from "../api";

/** A shorter text is not looked for inside names and keys. */
const MIN_LENGTH = 4;

interface Props {
  hidden: string[];
  onChange(hidden: string[]): void;
}

/** Values are hidden by a click in the preview. Names and keys cannot be clicked there, so they are typed here. */
export function HideControls({ hidden, onChange }: Props): ReactNode {
  const add = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const { text } = fieldsOf(event.currentTarget);
    if (text) onChange([...hidden, text]);
    event.currentTarget.reset();
  };
  return (
    <form className="actions" onSubmit={add}>
      <span className="muted">To hide more, click a value in the preview, or type it:</span>
      <input name="text" aria-label="Text to hide" required minLength={MIN_LENGTH} autoComplete="off" />
      <button className="button">Hide</button>
      {hidden.length > 0 && (
        <span className="muted">
          {counted(hidden.length, "value")} hidden.{" "}
          <button type="button" className="link" onClick={() => onChange([])}>
            Show again
          </button>
        </span>
      )}
    </form>
  );
}

import { Fragment, type ReactNode } from "react";

/** An address that wraps after its dots, not in the middle of a name. */
export function Dotted({ text }: { text: string }): ReactNode {
  return text.split(/(?<=\.)/).map((part, at) => (
    <Fragment key={at}>
      {part}
      <wbr />
    </Fragment>
  ));
}

import Link from "next/link";
import type { ReactNode } from "react";
import type { ItemSummary } from "@/lib/report/review";

const STATUS_TONES: Record<ItemSummary["status"], string> = {
  new: "move",
  ongoing: "",
  "not-seen": "",
  resolved: "good",
  returned: "warn",
};

export function ItemTags({ item }: { item: ItemSummary }): ReactNode {
  return (
    <>
      <span className={`tag ${STATUS_TONES[item.status]}`}>{item.status.replace("-", " ")}</span>{" "}
      {item.accepted && <span className="tag good">accepted</span>}
      {item.markedReal && <span className="tag move">marked real</span>}
    </>
  );
}

export function ItemLink({ item }: { item: ItemSummary }): ReactNode {
  return (
    <Link className="item-link" prefetch={false} href={`/items/${item.id}`}>
      <code>
        {item.address}
        {item.path && (
          <>
            {" "}
            <strong>{item.path}</strong>
          </>
        )}
      </code>
    </Link>
  );
}

"use client";

import { useRouter, useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { formatTime, useTimeZone } from "../ui/Time";
import { queryString } from "../viewer/state";

interface Props {
  /** The query parameter that it sets. */
  name: string;
  label: string;
  value: string;
  runs: { id: string; at: string; note: string }[];
}

export function RunSelect({ name, label, value, runs }: Props): ReactNode {
  const [router, query, zone] = [useRouter(), useSearchParams(), useTimeZone()];
  return (
    <label className="check">
      {label}
      <select
        value={value}
        onChange={(event) =>
          router.replace(queryString({ ...Object.fromEntries(query), [name]: event.target.value }), { scroll: false })
        }
      >
        {runs.map(({ id, at, note }) => (
          <option key={id} value={id} suppressHydrationWarning>{`${formatTime(at, true, zone)} (${note})`}</option>
        ))}
      </select>
    </label>
  );
}

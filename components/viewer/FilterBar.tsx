import type { ReactNode } from "react";
import { VERDICTS, type Cause, type Verdict } from "@/lib/model/finding";
import { formatCount } from "@/lib/model/prose";
import { CAUSE_LABELS } from "@/lib/report/labels";
import type { Filter } from "@/lib/report/outline";
import type { RunView } from "@/lib/report/views";
import { VerdictIcon } from "./Verdict";

export const VERDICT_PLURALS: Record<Verdict, string> = {
  hazard: "Hazards",
  real: "Real",
  suspect: "Suspected",
  noise: "Permadiffs",
};

export function FilterBar({
  run,
  filter,
  onChange,
}: {
  run: RunView;
  filter: Filter;
  onChange(filter: Filter): void;
}): ReactNode {
  return (
    <div className="filters" role="search" aria-label="Findings">
      {VERDICTS.toReversed().map((verdict) => {
        const [count, isOn] = [run.summary.verdicts[verdict], filter.verdict === verdict];
        return (
          <button
            key={verdict}
            type="button"
            className="chip"
            aria-pressed={isOn}
            disabled={count === 0 && !isOn}
            onClick={() => onChange({ ...filter, verdict: isOn ? undefined : verdict })}
          >
            <VerdictIcon verdict={verdict} /> {VERDICT_PLURALS[verdict]} <strong>{formatCount(count)}</strong>
          </button>
        );
      })}
      <select
        aria-label="Cause"
        value={filter.cause ?? ""}
        onChange={(event) => onChange({ ...filter, cause: (event.target.value as Cause) || undefined })}
      >
        <option value="">Any cause</option>
        {run.causes.map((cause) => (
          <option key={cause} value={cause}>
            {CAUSE_LABELS[cause]}
          </option>
        ))}
      </select>
      <input
        type="search"
        aria-label="Search addresses and paths"
        aria-keyshortcuts="/"
        placeholder="Search addresses and paths"
        maxLength={200}
        value={filter.search ?? ""}
        onChange={(event) => onChange({ ...filter, search: event.target.value || undefined })}
      />
    </div>
  );
}

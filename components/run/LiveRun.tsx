"use client";

import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState, type ReactNode } from "react";
import { firstListed, type Limits, type OutlinePage } from "@/lib/report/outline";
import type { RunView } from "@/lib/report/views";
import { api } from "../api";
import { HostContext, type Host } from "../viewer/host";
import { RunViewer } from "../viewer/RunViewer";
import { filterOf, queryString, type ViewState } from "../viewer/state";
import { useResource } from "./use-resource";

interface Props {
  runId: string;
  /** Changes whenever the run's verdicts may have. */
  version: string;
  run: RunView;
  canShare: boolean;
  /** The first screen, as the server rendered it. */
  initial: { state: ViewState; pages: OutlinePage[]; resourceJson?: string };
}

/** Feeds the viewer from the API, a window at a time, and keeps what it shows in the URL. */
export function LiveRun({ runId, version, run, canShare, initial }: Props): ReactNode {
  const [state, setState] = useState(initial.state);
  const [limits, setLimits] = useState<Limits>({});
  const outlinePath = (of: object): string => `/api/v1/runs/${runId}/resources${queryString(of)}`;
  const path = outlinePath({ ...filterOf(state), ...limits });
  const outline = useQuery({
    queryKey: [path, version],
    queryFn: () => api<OutlinePage[]>(path),
    initialData: path === outlinePath(filterOf(initial.state)) ? initial.pages : undefined,
    placeholderData: keepPreviousData,
  });
  const pages = outline.data ?? [];
  const selected = state.resource ?? firstListed(pages);
  const { view, error, loadWhole } = useResource(runId, version, selected, initial.resourceJson, state.finding);

  const runPath = `/runs/${runId}`;
  const onState = (next: ViewState): void => {
    setState(next);
    history.replaceState(null, "", runPath + queryString(next));
  };
  const host: Host = {
    runPath,
    canShare,
    loadWhole,
    select: (selection) => onState({ ...filterOf(state), stored: state.stored, ...selection }),
  };
  return (
    <HostContext value={host}>
      <RunViewer
        run={run}
        state={state}
        pages={pages}
        selected={selected}
        resource={view}
        problem={(outline.error ?? error)?.message}
        onState={onState}
        onLimit={(group, limit) => setLimits({ ...limits, [group]: limit })}
      />
    </HostContext>
  );
}

import { cascade } from "./cascade";
import { droppedUnknown } from "./dropped-unknown";
import { emptyValue } from "./empty-value";
import { misalignedState } from "./misaligned-state";
import { normalization } from "./normalization";
import { ownershipConflict } from "./ownership-conflict";
import { reorder } from "./reorder";
import type { NodeRule, PlanRule, ResourceRule } from "./rule";
import { sentinelExpansion } from "./sentinel-expansion";
import { serverDefault } from "./server-default";
import { setCollision } from "./set-collision";
import { volatile } from "./volatile";
import { writeOnly } from "./write-only";

/** At each node, the first rule to answer wins. */
export const NODE_RULES: NodeRule[] = [writeOnly, normalization, emptyValue, sentinelExpansion, volatile, reorder];

/** `serverDefault` is last, since it explains any removal that nothing else does. */
export const RESOURCE_RULES: ResourceRule[] = [
  setCollision,
  droppedUnknown,
  misalignedState,
  ownershipConflict,
  serverDefault,
];

export const PLAN_RULES: PlanRule[] = [cascade];

import { openJson } from "@/lib/model/json";
import type { DocumentFormat } from "@/lib/model/tree";
import type { Value } from "@/lib/model/value";
import { openYaml } from "./yaml";

export interface OpenedDocument {
  format: DocumentFormat;
  content: Value;
}

/** The structure inside a string, if it has one that fits within `room` levels. */
export function openDocument(text: string, room: number): OpenedDocument | undefined {
  const json = openJson(text, room);
  if (json !== undefined) return { format: "json", content: json };
  const yaml = openYaml(text, room);
  return yaml === undefined ? undefined : { format: "yaml", content: yaml };
}

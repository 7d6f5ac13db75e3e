import { providerSource } from "@/lib/model/plan";

/** The provider versions in a `.terraform.lock.hcl`. */
export function readLockFile(bytes: Buffer): [string, string][] {
  const text = bytes.toString("utf8", 0, 1024 * 1024);
  const pins = text.matchAll(/^provider "([\w.:-]+\/[\w-]+\/[\w-]+)" \{\s+version += "(\d[\w.+-]{0,63})"/gm);
  return Array.from(pins, ([, provider = "", version = ""]) => [providerSource(provider), version]);
}

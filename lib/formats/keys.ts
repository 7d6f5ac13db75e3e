/** An OpenSSH public key without its comment. */
export function canonicalSshKey(text: string): string | undefined {
  return /^((?:ssh|ecdsa|sk)-\S+ AAAA\S+)(?: [^\n]*)?$/.exec(text.trim())?.[1];
}

/** Certificates and keys in PEM, however their lines are wrapped. */
export function canonicalPem(text: string): string | undefined {
  const trimmed = text.trim();
  return trimmed.startsWith("-----BEGIN ") && trimmed.endsWith("-----") ? trimmed.replace(/\s/g, "") : undefined;
}

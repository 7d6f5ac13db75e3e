/** A web address with its host in lower case, and without a default port or the slash of an empty path. */
export function canonicalUrl(text: string): string | undefined {
  const [, scheme, host, rest] = /^(https?):\/\/([\w.:-]+)(\/\S*)?$/i.exec(text) ?? [];
  if (!scheme || !host) return undefined;
  const defaultPort = scheme.length === 5 ? /:443$/ : /:80$/;
  return `${scheme}://${host.replace(defaultPort, "")}`.toLowerCase() + (rest ?? "/");
}

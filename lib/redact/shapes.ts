import { gunzipSync } from "node:zlib";
import { isNoSecret, isSecretName } from "./names";

export type Span = [start: number, end: number];

/** Each finds a secret by its own form. Where there is a group, only that is the secret. */
const TOKENS = [
  /-----BEGIN [A-Z ]{0,40}PRIVATE KEY[A-Z ]{0,10}-----[\s\S]*?(?:-----END [A-Z ]{1,60}-----|$)/dg,
  /:\/\/[^\s:/?#@"']{0,200}:([^\s/"]{1,500})@/dg,
  /\b[\w.-]{1,64}:([^\s@"]{1,200})@(?:tcp|unix)\(/dg,
  /\b(?:Bearer|Basic) ((?=[\w+/.~-]*[\d=])[\w+/.~=-]{12,})/dg,
  /hooks\.slack\.com\/(?:services|workflows)\/([\w/]{16,})|discord(?:app)?\.com\/api\/webhooks\/([\w/-]{16,})/dg,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/dg,
  /\b(?:gh[pousr]_|github_pat_|gl(?:pat|rt|dt)-|xox[abeprs]-|xapp-|[sr]k_(?:live|test)_|sk-(?:ant|proj)-|whsec_|AIza|ya29\.|hv[sb]\.|npm_|pypi-|SG\.|dop_v1_|dapi(?=[\da-f]{32})|shpat_|glsa_|tskey-|AGE-SECRET-KEY-)[\w.-]{16,}/dg,
  /\bsk-[A-Za-z\d]{32,}|\b\w{14}\.atlasv1\.[\w-]{40,}/dg,
  /\beyJ[\w-]{8,2000}\.eyJ[\w-]{8,}\.[\w-]*/dg,
  /\$(?:2[aby]|[156y]|apr1|argon2i?d?)\$[\w./$=,+]{20,}/dg,
];

/** Commands and headers that take a secret with no name that says so. */
const IDIOMS = [
  /\s(?:-u|--user)[ =]["']?[^\s:"']{1,100}:([^\s"']+)/dg,
  /\b(?:mysql\w*|mariadb)\b[^\n]{0,200}? -p["']?([^\s"']+)/dg,
  /\b(?:login|sshpass)\b[^\n]{0,200}? -p ?["']?([^\s"']+)/dg,
  /\b[\w-]{1,32}:([^\s"']{1,200})["']? ?\| ?(?:sudo )?chpasswd/dg,
  /\b(?:PASSWORD|IDENTIFIED BY|ConvertTo-SecureString(?: -String)?) \\?["']([^"'\\]+)/dgi,
  /\b(?:requirepass|masterauth) ["']?([^\s"']+)/dg,
  /"--?(?:password|token|secret|api-key)",\s{0,40}"([^"]+)"/dg,
  /\bAuthorization: ?(?:\w{1,12} )?([^\s"']{8,})|\bX-[\w-]{0,40}(?:Key|Token):([^\s"']+)/dgi,
  /https?:\/\/([\w-]{16,200})@/dg,
  /:\/\/[\w.-]{1,100}:(?!\d+\/)([^\s@"]{1,200})@[\w[]|jdbc:oracle:\w+:\w+\/([^\s@"]{1,200})@/dg,
];
const MAY_HOLD_IDIOM =
  / -[up]|--user|chpasswd|password|IDENTIFIED|SecureString|requirepass|masterauth|"--?[tsa]|Authorization|X-|@/i;

/** A cheap test that most strings fail, so that the patterns above and below seldom run. */
const MAY_HOLD_TOKEN =
  /[@$]|-----|Bearer|Basic|hooks|A[KS]IA|AIza|eyJ|AGE-|atlasv1|\b(?:gh._|git|gl[prds]|xox|xapp|[sr]k[_-]|whsec|ya29|hv.\.|npm_|pypi|SG\.|dop_|dapi|shpat|tskey)/;
const MAY_NAME_SECRET =
  /pass|pwd|_pw|psk|salt|secret|token|key|cred|dsn|conn|sig=|code=|auth|webhook|IDENTIFIED|SecureString| -[up]/i;

const QUOTE = String.raw`\\{0,3}["']?`;
const ASSIGNMENT = new RegExp(
  String.raw`(?<![\w.-])([\w.-]{1,100})(${QUOTE}[ \t]{0,40}(?:=>|:=|=)[ \t]{0,9}|\\{0,3}["'][ \t]{0,9}:\s{0,40}|:[ \t]{1,40}|>| )`,
  "g",
);
const PAIR = new RegExp(
  String.raw`\b(?:name|key)${QUOTE}\s{0,9}[:=]\s{0,9}${QUOTE}([\w.:-]{1,100})${QUOTE}[\s,]{0,80}${QUOTE}value${QUOTE}\s{0,9}[:=]\s{0,9}`,
  "gi",
);

/** YAML in which a pair's value comes ahead of its name, and a section that is all passwords. */
const VALUE_FIRST = /- value: (.{1,2000})\r?\n {1,80}name: "?([\w.-]{1,100})/dg;
const SECRET_SECTION = /^( {0,80})(?:chpasswd|passwords):[ \t]*\r?\n((?:\1[ -].*\r?\n?){1,500})/dgm;

/** Most strings of a plan are ids and names. Of the shapes above, only a few tokens can be written in just these characters. */
const PLAIN_NAME = /^(?!dapi|xox|xapp|gl|sk-|pypi|tskey|ya29|hv)[a-z\d.-]*$/;

export const mayHoldSecret = (text: string): boolean =>
  text.length >= 6 && !PLAIN_NAME.test(text) && (MAY_NAME_SECRET.test(text) || MAY_HOLD_TOKEN.test(text));

/** A token shows by its own shape wherever it is copied to. Only a secret that is known by its context has to be remembered. */
export const mayAssignSecret = (text: string): boolean =>
  /[=:> ]/.test(text) && (text.includes("@") || MAY_NAME_SECRET.test(text));

/** The places in a text that hold a secret, going by its shape or by the name that it is assigned to. */
export function findShapes(text: string): Span[] {
  const spans: Span[] = [];
  const patterns = [...(MAY_HOLD_TOKEN.test(text) ? TOKENS : []), ...(MAY_HOLD_IDIOM.test(text) ? IDIOMS : [])];
  for (const pattern of patterns) {
    for (const { indices = [] } of text.matchAll(pattern)) {
      const span = indices.findLast((group) => group !== undefined);
      if (span && !/^\$[{(]/.test(text.slice(span[0], span[0] + 2))) spans.push(span);
    }
  }
  if (!MAY_NAME_SECRET.test(text)) return spans;

  const take = (at: number, separator: string): void => {
    const span =
      at < (spans.at(-1)?.[1] ?? 0) && at >= (spans.at(-1)?.[0] ?? 0) ? undefined : valueFrom(text, at, separator);
    if (span && span[1] > span[0] && !isNoSecret(text.slice(...span))) spans.push(span);
  };
  for (const { 0: whole, 1: name = "", 2: separator = "", index } of text.matchAll(ASSIGNMENT)) {
    const isPlausible = separator === " " ? name.startsWith("--") : separator !== ">" || text[index - 1] === "<";
    const isQueryKey = /^(?:sig|key|code)$/.test(name) && /[?&]/.test(text.charAt(index - 1));
    if (isPlausible && (isQueryKey || isSecretName(name))) take(index + whole.length, separator);
  }
  for (const { 0: whole, 1: name = "", index } of text.matchAll(PAIR))
    if (isSecretName(name)) take(index + whole.length, ": ");
  for (const { 2: name = "", indices } of text.matchAll(VALUE_FIRST))
    if (indices?.[1] && isSecretName(name)) spans.push(indices[1]);
  for (const { indices } of text.matchAll(SECRET_SECTION)) if (indices?.[2]) spans.push(indices[2]);
  if (/^\s{0,20}"?kind"?: "?Secret"?\s*$/m.test(text)) spans.push([0, text.length]);
  return spans;
}

function valueFrom(text: string, start: number, separator: string): Span | undefined {
  const match = (pattern: RegExp): Span | undefined => {
    pattern.lastIndex = start;
    return pattern.exec(text)?.indices?.[1];
  };
  if (separator === ">") return match(/([^<]*)/dy);
  const quoted =
    match(/"((?:[^"\\]|\\.){0,20000})"/dy) ?? match(/'([^']{0,20000})'/dy) ?? match(/\\+"([^"]{0,20000}?)\\+"/dy);
  if (quoted) return quoted;
  // A YAML block runs as far as its indentation does, and a plain YAML value to the end of its line.
  if (separator.startsWith(":") && separator !== ":=")
    return match(/[|>][+-]?\r?\n(( +)\S.*(?:\r?\n\2.*){0,5000})/dy) ?? match(/(?![{[])([^\r\n]*[^\s])/dy);
  // In a query or a connection string the value ends at the next parameter. In a script it runs to the next space.
  const word = /\S*$/.exec(text.slice(Math.max(0, start - 120), start))?.[0] ?? "";
  return match(
    /[?&]/.test(word) ? /(?![{[])([^\s&"]+)/dy : word.includes(";") ? /(?![{[])([^\s;"]+)/dy : /(?![{[])(\S+)/dy,
  );
}

/** User data is at most 64 KB before it is packed. The bound is for archives that only look like it. */
const MAX_UNPACKED_BYTES = 4 * 1024 * 1024;

export const BASE64_RUN = /[A-Za-z\d+/]{16,}={0,2}/g;

/** Text in base64 has capitals all through it. Starting at one is much cheaper than starting at every letter. */
export const mayHoldBase64 = (text: string): boolean => text.length >= 16 && /[A-Z][A-Za-z\d+/]{10}/.test(text);

/** The text that a run of base64 holds, unpacked if it is gzip. Undefined for binary data. */
export function decodeBase64(run: string): string | undefined {
  // Identifiers and digests are in one case, and text in base64 never is.
  if (!/[A-Z]/.test(run) || !/[a-z]/.test(run)) return undefined;
  try {
    const bytes = Buffer.from(run, "base64");
    const text = (
      run.startsWith("H4sI") ? gunzipSync(bytes, { maxOutputLength: MAX_UNPACKED_BYTES }) : bytes
    ).toString();
    return /[\x00-\x08\ufffd]/.test(text.slice(0, Math.min(text.length - 2, 200))) ? undefined : text;
  } catch {
    return undefined;
  }
}

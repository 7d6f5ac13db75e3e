import { memoize } from "@/lib/model/collections";
import { snakeCase } from "@/lib/model/names";
import { UNSHOWN, field, isObject, scalarText, type Value, type ValueObject } from "@/lib/model/value";
import type { Place } from "./place";

const SECRET_WORD = new RegExp(
  `(?:^|_)(?:\\w*(?:password|passwd|passphrase)s?|pass|pw|pwd|psk|salt|key_material|secret|\\w*token|credentials?|dsn|conn(?:ection)?_?str(?:ing)?|kube_?config|bcrypt_hash|` +
    `(?:private|api|access|secret|auth|shared|account|licen[cs]e|signing|encryption|master|primary|secondary|client|app|application|` +
    `instrumentation|integration|routing|service|session|storage|subscription|write|hmac)_?key)(?:\\d*_|\\d*$)`,
);

/** A name that goes on to one of these is about a secret, and does not hold it. */
const ABOUT_A_SECRET = new RegExp(
  `_(?:ids?|arns?|names?|types?|versions?|ttl|length|enabled?|disabled?|required|polic(?:y|ies)|path|file|url|uri|endpoint|refs?|count|` +
    `expiry|expires|expiration|validity|lifetime|age|days|hours|minutes|seconds|units?|format|algorithm|method|mode|source|provider|` +
    `prefix|header|scopes?|status|cidrs|authentication|reset|rotation|prevention|size|bits|at|date|time|uses|period|description|fingerprint)$`,
);

export const isSecretName = memoize((name: string): boolean => {
  const snake = snakeCase(name.slice(-200)).replace(/^_|_$/g, "");
  // In upper case it is an environment variable, and there a key is a credential.
  const isVariable =
    /^[A-Z][A-Z\d_]*_KEY$/.test(name) && !/PUBLIC|PARTITION|SORT|HASH|RANGE|CACHE|OBJECT|S3|TAG/.test(name);
  return (
    isVariable ||
    (/^(?:Proxy-)?Authorization$|webhook_url$/i.test(name) && name !== "authorization") ||
    (SECRET_WORD.test(snake) && !ABOUT_A_SECRET.test(snake))
  );
});

/** What a key says of the value under it. Every key of every resource is asked, so all answers are kept together. */
const traitsOf = memoize((name: string) => {
  const snake = snakeCase(name);
  return {
    isSecret: isSecretName(name),
    holdsSecrets: /(?:^|_)(?:secrets|credentials|passwords|secure_\w+)$/.test(snake),
    isPointer: ABOUT_A_SECRET.test(`_${snake}`) || /^(?:key|value_?from|user|login)/i.test(name),
    isValue: /^(?:\w*_)?values?$/.test(snake),
    isData: name === "data" || name === "stringData",
  };
});

const LABEL_KEYS = ["name", "Name", "key", "Key", "ParameterKey", "variable"];

/** A setting, or a pointer to where a secret is kept. */
export const isNoSecret = (text: string): boolean =>
  /^(?:true|false|null|none|enabled|disabled|required|optional)$/i.test(text) ||
  /^(?:arn:aws|projects\/|\/subscriptions\/|\$[{(]|\$[A-Z_][A-Z\d_]*$|\{\{|@Microsoft\.KeyVault)/.test(text);

/** Whether the value's own name, or the name that it is paired with, says that it is a secret. */
export function isSecretAt(value: Value, { key, owner, holders }: Place): boolean {
  const traits = traitsOf(key);
  if (traits.isData && isObject(value)) return holders.some((holder) => field(holder, "kind") === "Secret");
  const isNamed =
    traits.isSecret ||
    (!traits.isPointer && traitsOf(owner).holdsSecrets) ||
    (traits.isValue && holders.some((holder) => namesSecret(holder, owner))) ||
    (key === "auth" &&
      typeof value === "string" &&
      /^[\w+/]{12,}={0,2}$/.test(value) &&
      /[A-Z]/.test(value) &&
      /[a-z]/.test(value));
  if (!isNamed || typeof value === "boolean") return false;
  const text = scalarText(value);
  return text !== undefined && text !== "" && !isNoSecret(text) && (typeof value === "string" || text.length >= 4);
}

function namesSecret(pair: ValueObject, list: string): boolean {
  const labels = LABEL_KEYS.flatMap((label) => scalarText(field(pair, label)) ?? []);
  // Plan text and errors may not print the variable's name, and then it could be any.
  return (
    labels.some(isSecretName) ||
    (labels.length === 0 && field(pair, UNSHOWN) !== undefined && /^env(?:ironment)?$/i.test(list))
  );
}

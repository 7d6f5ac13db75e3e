const SELF_LINK = /^(?:https:)?\/\/[\w.-]+\.googleapis\.com\/(?:[\w-]+\/){0,2}(?=projects\/)/;
const QUALIFIED = /^(?:arn:[\w-]+:|\/subscriptions\/|\/providers\/|(?:projects|organizations|folders)\/)/i;

/** A Google self link and the relative name inside it identify one object, whatever the API's version. */
export function canonicalSelfLink(text: string): string | undefined {
  const name = text.replace(SELF_LINK, "");
  return name.startsWith("projects/") ? name : undefined;
}

/** Whether `long` is an ARN, a self link or a resource id that ends in the whole of `short`. */
export function qualifies(long: string, short: string): boolean {
  if (short === "" || long === short || !long.endsWith(short)) return false;
  if (!QUALIFIED.test(long.replace(SELF_LINK, ""))) return false;
  return short.startsWith("/") || /[/:]/.test(long.charAt(long.length - short.length - 1));
}

/** Azure Resource Manager ignores case in every part of an id. */
export const canonicalAzureId = (text: string): string | undefined =>
  /^\/subscriptions\/[\da-f-]{36}\//i.test(text) ? text.toLowerCase() : undefined;

/** Two services may each have a resource of one relative name. */
export function namesTwoServices(a: string, b: string): boolean {
  const [first, second] = [a, b].map((link) => /\/\/(?:www\.googleapis\.com\/)?([\w-]+)/.exec(link)?.[1]);
  return first !== undefined && second !== undefined && first !== second;
}

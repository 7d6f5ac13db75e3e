import { canonicalIp } from "@/lib/formats/network";
import { isUuid } from "@/lib/formats/text";
import { memoize } from "@/lib/model/collections";
import { keyOf } from "@/lib/model/compare";
import { snakeCase } from "@/lib/model/names";
import {
  UNSHOWN,
  entriesOf,
  field,
  isCollection,
  isMark,
  isObject,
  isZero,
  scalarText,
  type Value,
} from "@/lib/model/value";

/** Equal for values that are probably one element in two spellings. Good for pairing, never for a verdict. */
export function looseKey(value: Value): string {
  if (Array.isArray(value)) {
    const members = value.map(looseKey).sort();
    return members.length === 1 ? members.join() : `[${members}]`;
  }
  if (isObject(value)) {
    const set = entriesOf(value).filter(([key, child]) => key !== UNSHOWN && !isZero(child));
    return `{${set.map(([key, child]) => `${key}=${looseKey(child)}`).sort()}}`;
  }
  const text = scalarText(value)?.trim();
  if (text === undefined) return keyOf(value);
  return (text.includes(":") && canonicalIp(text)) || text.toLowerCase().replace(/\.$/, "");
}

/** How much one shared field says about two elements being the same one. */
const WEIGHT = { id: 5, name: 3, other: 1 };

const weightOfName = memoize((key: string): number => {
  const name = snakeCase(key);
  if (name === "id") return WEIGHT.id;
  return /(?:^|_)(?:name|key|sid|ref|label|title|interface|priority)$/.test(name) ? WEIGHT.name : WEIGHT.other;
});

/** Deeper fields say little about identity, and walking them at every level would be quadratic in the depth. */
const TRAIT_DEPTH = 6;

/** The known, non-empty fields of an element, each with its weight. */
export function traitsOf(element: Value): Map<string, number> {
  const traits = new Map<string, number>();
  const name = scalarText(field(element, "name"));
  const visit = (value: Value, place: string, weight: number, depth: number): void => {
    if (!isCollection(value)) {
      const isKnown = !isMark(value) || scalarText(value) !== undefined;
      if (isKnown && value !== null && value !== "") traits.set(`${place}=${scalarText(value)}`, weight);
    } else if (depth < TRAIT_DEPTH) {
      if (Array.isArray(value)) for (const item of value) visit(item, place, WEIGHT.other, depth + 1);
      else
        for (const [key, child] of entriesOf(value))
          visit(child, `${place}.${key}`, weightOf(key, child, depth), depth + 1);
    }
  };
  const weightOf = (key: string, value: Value, depth: number): number => {
    const weight = weightOfName(key);
    if (depth > 0) return Math.min(weight, 2);
    if (typeof value !== "string") return weight;
    // An id that is a path is built from a name, and may be left over from another element's.
    if (weight === WEIGHT.id && name !== undefined && value.includes("/")) return WEIGHT.other;
    return weight === WEIGHT.other && isUuid(value) ? 2 : weight;
  };
  visit(element, "", WEIGHT.other, 0);
  return traits;
}

export const IDENTIFYING_WEIGHT = WEIGHT.name;

import type { Maybe, ValueObject } from "@/lib/model/value";

/** Where a value stands. The elements of a list stand where the list does. */
export interface Place {
  key: string;
  /** The key above that. */
  owner: string;
  /** The object that the key is in: once for each side. */
  holders: ValueObject[];
}

export const ROOT: Place = { key: "", owner: "", holders: [] };

export const placeAt = (place: Place, key: string, ...holders: ValueObject[]): Place => ({
  key,
  owner: place.key,
  holders,
});

/** In a list of arguments, the one after a flag goes by that flag's name. */
export const placeAfter = (place: Place, previous: Maybe): Place =>
  typeof previous === "string" && previous.startsWith("--") && !previous.includes("=")
    ? placeAt(place, previous)
    : place;

import fc from "fast-check";
import { expect, test } from "vitest";
import { JsonDocument } from "./scan";

const text = fc.string({ unit: fc.constantFrom('"', "\\", "a", "!", "#", "]", "}", ",", "\u0001", "¢", "\u{1f600}") });
const entries = fc.array(fc.oneof(text, fc.array(text), fc.dictionary(text, text, { noNullPrototype: true })));

test("it finds each entry, whatever its strings hold, and notices a file that is cut off anywhere", () => {
  fc.assert(
    fc.property(entries, fc.nat(), (values, cut) => {
      const bytes = Buffer.from(JSON.stringify(values));
      const document = new JsonDocument(bytes, 0, { items: {} });
      expect(document.root.items!.map((span) => document.parse(span))).toEqual(values);
      expect(() => new JsonDocument(bytes.subarray(0, cut % bytes.length), 0, { items: {} })).toThrow(/cut off/);
    }),
  );
});

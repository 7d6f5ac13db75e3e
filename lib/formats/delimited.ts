const DELIMITERS = [",", ";", "##", "|", "\n", " "];

/** Compares two lists that are each written as one string. Undefined unless they hold the same members. */
export function compareDelimited(a: string, b: string): "same-order" | "other-order" | undefined {
  for (const delimiter of DELIMITERS) {
    if (!a.includes(delimiter) && !b.includes(delimiter)) continue;
    const [left, right] = [membersOf(a, delimiter), membersOf(b, delimiter)];
    if (!left || left.length !== right?.length) continue;
    if (left.every((member, at) => member === right[at])) return "same-order";
    right.sort();
    if (left.sort().every((member, at) => member === right[at])) return "other-order";
  }
  return undefined;
}

function membersOf(text: string, delimiter: string): string[] | undefined {
  const members = text.split(delimiter).map((member) => member.trim());
  if (members.at(-1) === "") members.pop();
  // Words, lines of a script, the fields of a schedule and the arguments of a call are not members of a list.
  const isSentence = delimiter.trim() === "" && members.some((member) => /\s|^[\d*-]|^$/.test(member));
  const isCode = members.some((member) => /[(){}\n]/.test(member));
  return members.length < 2 || isSentence || isCode ? undefined : members;
}

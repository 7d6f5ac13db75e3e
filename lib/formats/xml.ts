import { XmlElement, XmlProcessingInstruction, XmlText, parseXml, type XmlNode } from "@rgrove/parse-xml";

/** Ignores indentation between elements, comments, quoting and the order of attributes. Text is kept as it is. */
export function canonicalXml(text: string): string | undefined {
  // The parser drops a document type, and with it the entities and defaults that it declares.
  if (!/^\s*</.test(text) || text.includes("<!DOCTYPE")) return undefined;
  try {
    return JSON.stringify(parseXml(text.trim()).children.map(describe));
  } catch {
    return undefined;
  }
}

function describe(node: XmlNode): unknown {
  if (node instanceof XmlText) return node.text;
  if (node instanceof XmlProcessingInstruction) return { [node.name]: node.content };
  if (!(node instanceof XmlElement)) return null;
  const isLayout = (child: XmlNode): boolean =>
    child instanceof XmlText && /^\s*$/.test(child.text) && child.text.includes("\n");
  const children = node.children.filter((child) => !isLayout(child));
  return [node.name, Object.entries(node.attributes).sort(), children.map(describe)];
}

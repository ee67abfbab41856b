import type { Attributes, IndexAtom, IndexDocument } from "@skillpress/model/formats/index-xml";
import type { Kind } from "@skillpress/model/kinds";
import type { Verb } from "@skillpress/model/verbs";
import { XMLParser } from "fast-xml-parser";

type XmlNode = Record<string, unknown>;

function childrenOf(nodes: XmlNode[], tag: string): { attributes: Attributes; children: XmlNode[] }[] {
  return nodes
    .filter((node) => tag in node)
    .map((node) => ({ attributes: (node[":@"] ?? {}) as Attributes, children: node[tag] as XmlNode[] }));
}

function textOf(nodes: XmlNode[]): string {
  return nodes.map((node) => node["#text"] ?? "").join("");
}

export function readIndex(xml: string): IndexDocument {
  // By default it would read a summary of "1.10" as a number.
  const parser = new XMLParser({
    preserveOrder: true,
    ignoreAttributes: false,
    attributeNamePrefix: "",
    parseTagValue: false,
  });
  const [root] = childrenOf(parser.parse(xml), "prime_index");
  if (!root) throw new Error("The XML has no <prime_index> element.");
  return {
    total: Number(root.attributes.total),
    totalTokens: Number(root.attributes.total_tokens),
    clusters: childrenOf(root.children, "cluster").map(
      ({ attributes: { name = "", density, ...folded }, children }) => ({
        name,
        density: Number(density),
        ...folded,
        ...(textOf(children) && { lines: textOf(children).split("\n") }),
        atoms: childrenOf(children, "atom").map((atom) => readAtom(atom.attributes, atom.children)),
      }),
    ),
  };
}

function readAtom({ id = "", kind, tokens, q, href }: Attributes, children: XmlNode[]): IndexAtom {
  return {
    id,
    kind: kind as Kind,
    tokens: Number(tokens),
    q: Number(q),
    summary: textOf(children),
    edges: childrenOf(children, "edge").map(({ attributes: { type, target = "", label, inferred } }) => ({
      type: type as Verb,
      target,
      ...(label && { label }),
      ...(inferred && { inferred: true as const }),
    })),
    ...(href && { href }),
  };
}

import { XMLBuilder, XMLParser } from "fast-xml-parser";
import type { Edge } from "../atom.ts";
import type { Kind } from "../kinds.ts";
import { oneLine } from "../text.ts";
import type { Verb } from "../verbs.ts";

export interface IndexAtom {
  id: string;
  kind: Kind;
  tokens: number;
  q: number;
  summary: string;
  edges: Edge[];
  /** The sub-index that lists this atom's parts. */
  href?: string;
}

export interface IndexCluster {
  name: string;
  density: number;
  atoms: IndexAtom[];
  /** The sub-index that lists a folded cluster's atoms. */
  href?: string;
  /** What is behind `href`, so that a model can tell whether to open it. */
  names?: string;
  /** What makes an id of each name, where they all share it. A model can then skip the sub-index. */
  prefix?: string;
}

export interface IndexDocument {
  total: number;
  totalTokens: number;
  clusters: IndexCluster[];
}

const GUIDE =
  "Read {id}/chunks/core.md (brief) or full.md. An href lists more atoms; prefix + name is an id. Paths start beside _index.xml.";
const SHARED = { preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: "" };

// The defaults would write inferred="true" as a bare attribute, and read a summary of "1.10" as a number.
const builder = new XMLBuilder({ ...SHARED, format: true, suppressBooleanAttributes: false, processEntities: false });
const parser = new XMLParser({ ...SHARED, parseTagValue: false });

type XmlNode = Record<string, unknown>;
type Attributes = Record<string, string | undefined>;

/** The builder escapes an attribute's quotes. It would do a summary's too, and each `&apos;` costs a model tokens. */
function escapeXml(text: string): string {
  return oneLine(text).replace(/[&<>]/g, (found) => ({ "<": "&lt;", ">": "&gt;" })[found] ?? "&amp;");
}

function element(tag: string, attributes: Attributes, children: XmlNode[]): XmlNode {
  const present: Attributes = {};
  for (const key in attributes) {
    const value = attributes[key];
    if (value) present[key] = escapeXml(value);
  }
  return { [tag]: children, ":@": present };
}

/*
 * An index is written in pieces of whole lines. No token spans two pieces, so their counts add up to the file's,
 * and a layout can be tried without writing it out.
 */

export function writeIndexAtom({ id, kind, tokens, q, href, summary, edges }: IndexAtom): string {
  const atom = element("atom", { id, kind, tokens: String(tokens), q: q.toFixed(1), href }, [
    { "#text": escapeXml(summary) },
    ...edges.map(({ type, target, label, inferred }) =>
      element("edge", { type, target, label, inferred: inferred && "true" }, []),
    ),
  ]);
  // Existing readers want <edge/> closed in itself and <atom> always paired; the builder has one switch for both.
  return `    ${build(atom).replaceAll("></edge>", "/>").replaceAll("\n", "\n    ")}\n`;
}

/** Puts a cluster's tags around its written atoms. */
export function wrapCluster(cluster: Omit<IndexCluster, "atoms">, atoms: string[]): string[] {
  const { name, density, href, prefix, names } = cluster;
  const empty = build(element("cluster", { name, density: density.toFixed(2), href, prefix, names }, []));
  if (atoms.length === 0) return [`  ${empty}\n`];
  return [`  ${empty.replace("</cluster>", "")}\n`, ...atoms, "  </cluster>\n"];
}

/** Puts the root's tags around written clusters. */
export function wrapIndex({ total, totalTokens }: Omit<IndexDocument, "clusters">, clusters: string[]): string {
  const root = `<prime_index version="1.0" total="${total}" total_tokens="${totalTokens}">`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n  <!-- ${GUIDE} -->\n${clusters.join("")}</prime_index>\n`;
}

function build(node: XmlNode): string {
  return String(builder.build([node])).trim();
}

function childrenOf(nodes: XmlNode[], tag: string): { attributes: Attributes; children: XmlNode[] }[] {
  return nodes
    .filter((node) => tag in node)
    .map((node) => ({ attributes: (node[":@"] ?? {}) as Attributes, children: node[tag] as XmlNode[] }));
}

export function readIndex(xml: string): IndexDocument {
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
    summary: children.map((node) => node["#text"] ?? "").join(""),
    edges: childrenOf(children, "edge").map(({ attributes: { type, target = "", label, inferred } }) => ({
      type: type as Verb,
      target,
      ...(label && { label }),
      ...(inferred && { inferred: true as const }),
    })),
    ...(href && { href }),
  };
}

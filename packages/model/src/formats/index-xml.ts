import { XMLParser } from "fast-xml-parser";
import type { Edge } from "../atom.ts";
import type { Kind } from "../kinds.ts";
import { oneLine } from "../text.ts";
import type { Verb } from "../verbs.ts";

interface IndexAtom {
  id: string;
  kind: Kind;
  tokens: number;
  q: number;
  summary: string;
  edges: Edge[];
  /** The sub-index that lists this atom's parts. */
  href?: string;
}

interface IndexCluster {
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

interface IndexDocument {
  total: number;
  totalTokens: number;
  clusters: IndexCluster[];
}

const GUIDE =
  "Read {id}/chunks/core.md (brief) or full.md. An href lists more atoms; prefix + name is an id. Paths start beside _index.xml.";
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;" };

type XmlNode = Record<string, unknown>;
type Attributes = Record<string, string | undefined>;

/** Quotes stay as they are, since each `&apos;` costs a model tokens. */
function escapeText(text: string): string {
  return oneLine(text).replace(/[&<>]/g, (found) => ENTITIES[found] as string);
}

/** A tag's name and attributes. An XML library took longer over these than the build did over all its other files. */
function tag(name: string, attributes: Attributes): string {
  let written = name;
  for (const key in attributes) {
    const value = attributes[key];
    if (value) written += ` ${key}="${oneLine(value).replace(/[&<>"']/g, (found) => ENTITIES[found] as string)}"`;
  }
  return written;
}

/*
 * An index is written in pieces of whole lines. No token spans two pieces, so their counts add up to the file's,
 * and a layout can be tried without writing it out.
 */

export function writeIndexAtom({ id, kind, tokens, q, href, summary, edges }: IndexAtom): string {
  const opening = tag("atom", { id, kind, tokens: String(tokens), q: q.toFixed(1), href });
  // Existing readers want <edge/> closed in itself, and <atom> always paired.
  const lines = edges.map(
    ({ type, target, label, inferred }) =>
      `\n      <${tag("edge", { type, target, label, inferred: inferred && "true" })}/>`,
  );
  return `    <${opening}>${escapeText(summary)}${lines.join("")}${lines.length > 0 ? "\n    " : ""}</atom>\n`;
}

/** Puts a cluster's tags around its written atoms. */
export function wrapCluster(cluster: Omit<IndexCluster, "atoms">, atoms: string[]): string[] {
  const { name, density, href, prefix, names } = cluster;
  const opening = `  <${tag("cluster", { name, density: density.toFixed(2), href, prefix, names })}>`;
  return atoms.length === 0 ? [`${opening}</cluster>\n`] : [`${opening}\n`, ...atoms, "  </cluster>\n"];
}

/** Puts the root's tags around written clusters. */
export function wrapIndex({ total, totalTokens }: Omit<IndexDocument, "clusters">, clusters: string[]): string {
  const root = `<prime_index version="1.0" total="${total}" total_tokens="${totalTokens}">`;
  return `<?xml version="1.0" encoding="UTF-8"?>\n${root}\n  <!-- ${GUIDE} -->\n${clusters.join("")}</prime_index>\n`;
}

function childrenOf(nodes: XmlNode[], tag: string): { attributes: Attributes; children: XmlNode[] }[] {
  return nodes
    .filter((node) => tag in node)
    .map((node) => ({ attributes: (node[":@"] ?? {}) as Attributes, children: node[tag] as XmlNode[] }));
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

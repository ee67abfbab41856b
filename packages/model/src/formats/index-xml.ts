import type { Edge } from "../atom.ts";
import type { Kind } from "../kinds.ts";
import { oneLine } from "../text.ts";

export interface IndexAtom {
  id: string;
  kind: Kind;
  tokens: number;
  q: number;
  summary: string;
  edges: Edge[];
  /** The sub-index that lists this atom's parts. In a packed build, an atom that has none links to its text. */
  href?: string;
}

interface IndexCluster {
  name: string;
  /** A packed build has none, since an edit would change it all over the index. */
  density: number | undefined;
  atoms: IndexAtom[];
  /** The sub-index that lists a folded cluster's atoms. */
  href?: string;
  /** What is behind `href`, so that a model can tell whether to open it. */
  names?: string;
  /** What makes an id of each name, where they all share it. A model can then skip the sub-index. */
  prefix?: string;
  /** A folded cluster's text: `name: gist` for each atom behind `href`, or how many there are. */
  lines?: string[];
}

export interface IndexDocument {
  total: number;
  totalTokens: number;
  clusters: IndexCluster[];
}

const GUIDE =
  "Read {id}/chunks/core.md (brief) or full.md. An href lists more atoms; prefix + name is an id. Paths start beside _index.xml.";
const PACKED_GUIDE =
  "An href is what to read next: a file, or its lines (#L5-L9). Bare lines are in their cluster's source. Paths start beside _index.xml.";
const DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';
const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "'": "&apos;" };

export type Attributes = Record<string, string | undefined>;

/** Quotes stay as they are, since each `&apos;` costs a model tokens. */
function escapeText(text: string): string {
  return escaped(oneLine(text.trimEnd()), /[&<>]/g);
}

function escapeValue(value: string): string {
  return escaped(oneLine(value), /[&<>"']/g);
}

/** Keeps every space, and stays on one line. XML has no way to write the other control characters. */
function escapePath(path: string): string {
  const written = (found: string): string => ("\t\n\r".includes(found) ? `&#${found.charCodeAt(0)};` : "\ufffd");
  return escaped(path, /[&<>"']/g).replace(/[\p{Cc}\ufffe\uffff]/gu, written);
}

function escaped(text: string, special: RegExp): string {
  return special.test(text) ? text.replace(special, (found) => ENTITIES[found] as string) : text;
}

/** A tag's name and attributes. An XML library took longer over these than the build did over all its other files. */
function tag(name: string, attributes: Attributes): string {
  let written = name;
  for (const key in attributes) {
    const value = attributes[key];
    if (value) written += ` ${key}="${escapeValue(value)}"`;
  }
  return written;
}

/* An index is written in pieces of whole lines, so that a layout can be tried without writing it out.
   Lines are not indented, which would cost a token each. */

export function writeIndexAtom(atom: IndexAtom): string {
  const { id, kind, summary, edges } = atom;
  const opening = `atom id="${escapeValue(id)}" kind="${kind}" ${writeFigures(atom)}`;
  if (edges.length === 0) return `<${opening}>${escapeText(summary)}</atom>\n`;
  // Existing readers want <edge/> closed in itself, and <atom> always paired.
  const lines = edges.map(
    ({ type, target, label, inferred }) => `\n<${tag("edge", { type, target, label, inferred: inferred && "true" })}/>`,
  );
  return `<${opening}>${escapeText(summary)}${lines.join("")}\n</atom>\n`;
}

export function writeFigures({ tokens, q, href }: Pick<IndexAtom, "tokens" | "q" | "href">): string {
  return `tokens="${tokens}" q="${q.toFixed(1)}"${href ? ` href="${escapePath(href)}"` : ""}`;
}

export const CLUSTER_END = "</cluster>\n";

export function writeClusterStart(cluster: Omit<IndexCluster, "atoms">): string {
  return `<${clusterTag(cluster)}>\n`;
}

/** In a packed build: a cluster of the parts that are in one file. */
export function writeSourceStart(source: string): string {
  return `<cluster source="${escapePath(source)}">\n`;
}

/** One that lists no atoms, but leads to them. */
export function writeFoldedCluster(cluster: Omit<IndexCluster, "atoms">): string {
  const lines = cluster.lines?.map((line) => `\n${escapeText(line)}`).join("");
  return `<${clusterTag(cluster)}>${lines ? `${lines}\n` : ""}${CLUSTER_END}`;
}

function clusterTag({ name, density, href, prefix, names }: Omit<IndexCluster, "atoms">): string {
  return tag("cluster", { name, density: density?.toFixed(2), href, prefix, names });
}

/** Puts the root's tags around written clusters. */
export function wrapIndex(totals: Omit<IndexDocument, "clusters">, clusters: string[]): string {
  return writeIndexStart(totals, true) + clusters.join("") + INDEX_END;
}

export const INDEX_END = "</prime_index>\n";

/** Only the root says how to read an index, since every reader starts there. */
export function writeIndexStart(totals: Omit<IndexDocument, "clusters">, isRoot: boolean): string {
  return startWithTotals(totals) + (isRoot ? `<!-- ${GUIDE} -->\n` : "");
}

export function writePackedIndexStart(totals: Omit<IndexDocument, "clusters">): string {
  return `${startWithTotals(totals)}<!-- ${PACKED_GUIDE} -->\n`;
}

/** Of a file that holds many sub-indexes. With totals, every edit would change it. */
export function writeLineIndexStart(): string {
  return `${DECLARATION}<prime_index version="1.0">\n`;
}

function startWithTotals({ total, totalTokens }: Omit<IndexDocument, "clusters">): string {
  return `${DECLARATION}<prime_index version="1.0" total="${total}" total_tokens="${totalTokens}">\n`;
}

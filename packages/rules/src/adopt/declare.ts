import { applyFixes } from "@skillpress/model/apply-edits";
import { groupBy } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { verbOf } from "@skillpress/model/edges";
import { addNames, findEntry } from "@skillpress/model/markdown/add-names";
import { cutFrontmatter, findFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { Lines } from "@skillpress/model/markdown/lines";
import { ALTERNATIVE } from "@skillpress/model/verbs";
import type { Candidate, Obstacle } from "./candidates.ts";

interface Declared {
  bytes: Uint8Array;
  /** The entries that changed, as they now read. */
  frontmatter: string;
  obstacles: Map<Candidate, Obstacle>;
}

/** One file, with these edges added to its frontmatter. */
export function declare(before: Uint8Array, candidates: readonly Candidate[]): Declared {
  const obstacles = new Map<Candidate, Obstacle>();
  const changed = new Set<string>();
  let bytes = before;
  for (const [verb, own] of groupBy(candidates, ({ edge }) => verbOf(edge))) {
    const { text } = decodeText(bytes);
    // A key at the top level hides the same one under `metadata`.
    const isAtTop = verb !== ALTERNATIVE && (own[0]?.from.role === "atom" || findEntry(text, verb) !== undefined);
    const path: Parameters<typeof addNames>[1] = isAtTop ? [verb] : ["metadata", verb];
    const isMisplaced = !cutFrontmatter(text) && findFrontmatter(new Lines(text), true) !== undefined;
    const names = own.map(({ name }) => name);
    const edit = isMisplaced ? undefined : addNames(text, path, names);
    if (edit) {
      bytes = applyFixes(bytes, [[edit]]);
      changed.add(path[0]);
      continue;
    }
    const message = isMisplaced
      ? "Hosts do not find the file's frontmatter. `skillpress check` says why."
      : `What the frontmatter has at "${path.join(".")}" cannot take a name.`;
    for (const candidate of own) obstacles.set(candidate, { reason: "frontmatter", message });
  }
  const { text } = decodeText(bytes);
  return { bytes, frontmatter: [...changed].map((key) => findEntry(text, key)?.text.trimEnd()).join("\n"), obstacles };
}

import { sum } from "@skillpress/model/collections";
import { wrapIndex, writeFoldedCluster } from "@skillpress/model/formats/index-xml";
import { INDEX_FILE, SUB_INDEX_FOLDER, sourcePath } from "@skillpress/model/layout";
import type { BuildSet } from "@skillpress/runtime/build-set";
import type { Library } from "@skillpress/runtime/library/library";
import { linesOf, parseLineRange, refusePastEnd } from "@skillpress/runtime/line-range";
import { readSourceFile } from "@skillpress/runtime/source-files";
import { Snapshot } from "./snapshot.ts";

export const PACK_INDEXES = "packs";

/** In an index: the start of a path. Bare lines are in their cluster's source, so they are none. */
const BEFORE_PATH = /<[^<>]* (?:href|source)="(?!#)/g;

/** The paths in a URI of the indexes that a client is told of. */
export function listIndexes(library: Library): string[] {
  return buildsOf(library).flatMap(({ build, prefix }) => build.indexes.map((path) => prefix + path));
}

/** What an index's href leads to: an index or a source, whole or by its lines. Nothing if the build has no such file. */
export function readHref(library: Library, href: string): string | undefined {
  // A file's name may itself hold a `#`.
  const whole = readFile(library, href);
  const hash = href.lastIndexOf("#");
  if (whole !== undefined || hash < 0) return whole;
  const path = href.slice(0, hash);
  const [text, lines] = [readFile(library, path), parseLineRange(path, href.slice(hash + 1))];
  if (text === undefined || !lines) return undefined;
  refusePastEnd(path, lines, text);
  return linesOf(text, lines);
}

function readFile(library: Library, path: string): string | undefined {
  if (path === INDEX_FILE && !library.own) return indexOfPacks(library);
  const holder = buildsOf(library).findLast(({ prefix }) => path.startsWith(prefix));
  if (!holder) return undefined;
  const { build, prefix } = holder;
  const inner = path.slice(prefix.length);
  if (!build.folder.hashOf(inner)) return undefined;
  if (inner.startsWith(sourcePath(""))) {
    return readSourceFile({ path, build, pathInBuild: inner.slice(sourcePath("").length) });
  }
  if (inner !== INDEX_FILE && !inner.startsWith(`${SUB_INDEX_FOLDER}/`)) return undefined;
  const text = build.read(inner).toString();
  // An href is read as a URI, so in a pack's index it must name the pack too.
  return prefix ? text.replace(BEFORE_PATH, (start) => start + prefix) : text;
}

/** An installed pack's files are under `packs/<name>/`. */
function buildsOf({ own, packs }: Library): { build: Snapshot; prefix: string }[] {
  const at = (build: BuildSet | undefined, prefix: string) => (build instanceof Snapshot ? [{ build, prefix }] : []);
  return [...at(own, ""), ...packs.flatMap(({ name, build }) => at(build, `${PACK_INDEXES}/${name}/`))];
}

/** The root index of a project that has no build of its own. */
function indexOfPacks({ packs, atoms }: Library): string {
  const clusters = packs.map(({ name, build: { manifest } }) => {
    const density = sum(manifest.atoms, ({ edges }) => edges.length) / (manifest.atoms.length || 1);
    return writeFoldedCluster({ name, density, href: `${PACK_INDEXES}/${name}/${INDEX_FILE}` });
  });
  const totals = atoms.totals();
  return wrapIndex({ total: totals.atoms, totalTokens: totals.tokens }, clusters);
}

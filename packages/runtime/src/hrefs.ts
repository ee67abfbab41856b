import type { LineRange } from "@skillpress/model/atom";
import { sum } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { wrapIndex, writeFoldedCluster } from "@skillpress/model/formats/index-xml";
import { INDEX_FILE, SUB_INDEX_FOLDER, sourcePath } from "@skillpress/model/layout";
import type { BuildSet, Part } from "./build-set.ts";
import type { PackPart } from "./library/join-atoms.ts";
import { linesOf, parseLineRange, refusePastEnd } from "./line-range.ts";
import { readSourceFile } from "./source-files.ts";

export const PACK_INDEXES = "packs";

/** In an index: the start of a path. Bare lines are in their cluster's source, so they are none. */
const BEFORE_PATH = /<[^<>]* (?:href|source)="(?!#)/g;

/** The text of a file, or of those lines of it. */
export interface Excerpt {
  path: string;
  lines?: LineRange;
  text: string;
}

/** What an index's href leads to: an index or a source, whole or by its lines. Nothing if the build has no such file. */
export function readHref(builds: BuildSet, href: string): Excerpt | undefined {
  // A file's name may itself hold a `#`.
  const whole = readFile(builds, href);
  if (whole !== undefined) return { path: href, text: whole };
  const hash = href.lastIndexOf("#");
  const path = href.slice(0, hash);
  const text = hash < 0 ? undefined : readFile(builds, path);
  const lines = text === undefined ? undefined : parseLineRange(path, href.slice(hash + 1));
  if (text === undefined || !lines) return undefined;
  refusePastEnd(path, lines, text);
  return { path, lines, text: linesOf(text, lines) };
}

/** An installed pack's files are under `packs/<name>/`. */
export function hrefPrefix({ name }: Part & Partial<PackPart>): string {
  return name === undefined ? "" : `${PACK_INDEXES}/${name}/`;
}

function readFile(builds: BuildSet, path: string): string | undefined {
  const holder = builds.parts.findLast((part) => path.startsWith(hrefPrefix(part)));
  if (!holder) return path === INDEX_FILE ? indexOfPacks(builds) : undefined;
  const [{ build }, prefix] = [holder, hrefPrefix(holder)];
  const inner = path.slice(prefix.length);
  const isIndex = inner === INDEX_FILE || inner.startsWith(`${SUB_INDEX_FOLDER}/`);
  if (!(isIndex || inner.startsWith(sourcePath(""))) || !build.paths().includes(inner)) return undefined;
  if (!isIndex) return readSourceFile({ path, build, pathInBuild: inner.slice(sourcePath("").length) });
  const text = decodeText(build.read(inner)).text;
  // An href is read from the project, so in a pack's index it must name the pack too.
  return prefix ? text.replace(BEFORE_PATH, (start) => start + prefix) : text;
}

/** The root index of a project that has no build of its own. */
function indexOfPacks({ parts, atoms }: BuildSet): string {
  const clusters = (parts as readonly PackPart[]).map((pack) => {
    const { manifest } = pack.build;
    const density = sum(manifest.atoms, ({ edges }) => edges.length) / (manifest.atoms.length || 1);
    return writeFoldedCluster({ name: pack.name, density, href: hrefPrefix(pack) + INDEX_FILE });
  });
  const totals = atoms.totals();
  return wrapIndex({ total: totals.atoms, totalTokens: totals.tokens }, clusters);
}

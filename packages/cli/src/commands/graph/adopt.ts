import { readFileSync } from "node:fs";
import { join } from "node:path";
import { groupBy, sum } from "@skillpress/model/collections";
import { verbOf } from "@skillpress/model/edges";
import { SkillpressError, wrongUsage } from "@skillpress/model/error";
import { replaceFile } from "@skillpress/model/replace-file";
import { plural } from "@skillpress/model/text";
import { readDist } from "@skillpress/pack/read-dist";
import { findRepo, staleSources } from "@skillpress/pack/stale-sources";
import { type AdoptedFile, type Adoption, planAdoption } from "@skillpress/rules/adopt/plan";
import { readRepo } from "@skillpress/rules/engine/read-repo";
import { type Library, withLibrary } from "@skillpress/runtime/library/library";
import { findAtoms } from "@skillpress/runtime/resolve/resolve";
import { withPlugins } from "../../plugins/with-plugins.ts";
import { joinBlocks } from "../../print/layout.ts";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";
import { chosenFormat } from "../format.ts";

const ADOPT_FORMAT = 1;

export interface AdoptOptions extends ReaderOptions {
  write?: boolean;
  root?: string;
  plugins?: boolean;
  format?: "text" | "mermaid" | "dot" | "json";
}

export async function adopt(options: AdoptOptions, target: string | undefined): Promise<ExitCode> {
  const { dir, plugins, write = false } = options;
  const format = chosenFormat(options);
  if (format !== "text" && format !== "json")
    throw wrongUsage(`--adopt cannot go with --format ${format}.`, "Drop one.");
  const dist = readDist(dir);
  const root = findRepo(dir, dist, options.root ?? (plugins ? "." : undefined));
  if (root === undefined) {
    throw wrongUsage(`The sources of the build in ${dir} were not found.`, "Name the repo's folder with --root.");
  }
  const wanted = target === undefined ? undefined : withLibrary({ dir }, (library) => ownersOf(library, target));
  const repo = await withPlugins({ root, plugins });
  refuseStale(staleSources(root, (await readRepo(repo)).analysis, dir, dist));

  // The build may have been given its name by --name.
  const named = { ...repo, name: dist.manifest.name };
  const adoption = await planAdoption(named, wanted && ((id) => wanted.has(id)));
  if (write) writeFiles(root, adoption.files);
  if (format === "text") process.stdout.write(toText(adoption, write));
  else {
    const files = adoption.files.map(({ before, after, ...file }) => file);
    printJson({ format: ADOPT_FORMAT, written: write && files.length > 0, files, left_out: adoption.leftOut });
  }
  return 0;
}

/** A section or a document stands for its skill. */
function ownersOf(library: Library, target: string): Set<string> {
  const parents = new Map(library.own?.manifest.atoms.map(({ id, parent }) => [id, parent]));
  const ownerOf = (id: string): string => {
    if (!parents.has(id)) throw wrongUsage(`${id} is in an installed pack.`, "Name an atom of this repo.");
    const parent = parents.get(id);
    return parent === undefined ? id : ownerOf(parent);
  };
  return new Set(findAtoms(library, [target]).map(({ id }) => ownerOf(id)));
}

function refuseStale([first, ...others]: readonly string[]): void {
  if (first === undefined) return;
  const changed = others.length > 0 ? `${first} and ${plural(others.length, "other file")} have` : `${first} has`;
  throw new SkillpressError("stale-build", `${changed} changed since the build.`, {
    hint: "Run `skillpress build`, then this command again.",
  });
}

function writeFiles(root: string, files: readonly AdoptedFile[]): void {
  const all = files.flatMap((file) => [file.path, ...file.copies].map((path) => ({ ...file, path })));
  // An editor may have saved one since it was read.
  refuseStale(all.flatMap(({ path, before }) => (readFileSync(join(root, path)).equals(before) ? [] : path)));
  for (const { path, after } of all) replaceFile(join(root, path), after);
}

function toText({ files, leftOut }: Adoption, isWritten: boolean): string {
  const { bold, dim } = styleFor(process.stdout);
  const blocks = files.map(({ path, copies, frontmatter, edges }) => [
    bold(harmless([path, ...copies].join(", "))),
    ...edges.map((edge) => {
      const { file, line, text } = edge.evidence ?? {};
      return dim(
        harmless(`  # ${verbOf(edge)} ${edge.target}, ${file === path ? "line " : `${file}:`}${line}: ${text}`),
      );
    }),
    ...frontmatter.split("\n").map((line) => harmless(`  ${line}`)),
  ]);
  const omitted = [...groupBy(leftOut, ({ source }) => source)].map(([source, edges]) => [
    bold(harmless(`Left out of ${source}`)),
    ...edges.map((edge) => harmless(`  ${verbOf(edge)} ${edge.target}  `) + dim(harmless(edge.message))),
  ]);
  const count = sum(files, ({ edges }) => edges.length);
  const amount = `${plural(count, "edge")} in ${plural(files.length, "file")}`;
  const rest = leftOut.length > 0 ? ` ${plural(leftOut.length, "edge stays", "edges stay")} inferred.` : "";
  let summary = `No inferred edges to declare.${rest}`;
  if (count > 0 && isWritten) summary = `Declared ${amount}.${rest} Run \`skillpress build\` to use them.`;
  else if (count > 0) summary = `--write would declare ${amount}.${rest}`;
  return joinBlocks([...omitted, ...blocks, [summary]]);
}

import { resolve } from "node:path";
import type { WriteCounts } from "@skillpress/compiler/build";
import { convertFiles, DEFAULT_BUDGETS, hashOf, rootIndexTokens, writeBuild } from "@skillpress/compiler/convert";
import type { Artifacts } from "@skillpress/compiler/output";
import { SkillpressError } from "@skillpress/model/error";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { readPackedHead } from "@skillpress/model/formats/packed/head";
import { CHECKSUMS_FILE, type Layout, MANIFEST_FILE, REPORT_FILE } from "@skillpress/model/layout";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import type { Entries } from "./archive/entries.ts";
import { readOneBuild } from "./check-folder.ts";
import { readBuildFiles } from "./read-dist.ts";

type Budget = number | "none";

export interface ConvertOptions {
  /** The build. */
  dir: string;
  layout: Layout;
  /** Defaults to the build's own folder. */
  out?: string;
  /** Defaults to the build's own, which only the packed layout records. */
  indexBudget?: Budget;
  /** Gives a `report.html` the figures of another root index. */
  reviseReport(html: string, index: { tokens: number; budget: Budget }): string;
}

export interface ConvertResult {
  from: Layout;
  layout: Layout;
  /** Absolute. */
  out: string;
  /** Absent if the indexes stayed as they were. */
  indexBudget?: Budget;
  files: WriteCounts;
}

/** Writes a build in another layout, with the bytes that building it so would give. */
export async function convert(options: ConvertOptions): Promise<ConvertResult> {
  const { dir, layout, out = dir } = options;
  const isInPlace = realFuturePath(dir) === realFuturePath(out);
  if (!isInPlace) refuseNesting(dir, out);
  const given = readOneBuild(dir, () => readBuildFiles(dir), { mayBeConverting: true });
  const head = readPackedHead(textOf(given, MANIFEST_FILE));
  const from = head?.layout ?? "prime";
  const isAsWanted = from === layout && options.indexBudget === undefined;
  const indexBudget = isAsWanted ? undefined : (options.indexBudget ?? head?.index_budget ?? DEFAULT_BUDGETS.index);
  const artifacts = indexBudget === undefined ? given : await converted(given, indexBudget, options);
  // Only a write to or from the packed layout keeps a whole build at every step, and there may be no repo to mend it.
  if (isInPlace && from === "prime" && layout === "prime" && indexBudget !== undefined) {
    writeBuild(out, await converted(given, indexBudget, { ...options, layout: "packed" }));
  }
  return { from, layout, out: resolve(out), indexBudget, files: writeBuild(out, artifacts) };
}

async function converted(given: Entries, budget: Budget, { layout, reviseReport }: ConvertOptions): Promise<Artifacts> {
  const artifacts = await convertFiles(given, layout, budget);
  if (given.has(REPORT_FILE)) {
    const content = reviseReport(textOf(given, REPORT_FILE), { tokens: rootIndexTokens(artifacts), budget });
    artifacts.set(REPORT_FILE, { content });
  }
  const hashes = new Map([...artifacts].map(([path, artifact]) => [path, hashOf(artifact)]));
  return artifacts.set(CHECKSUMS_FILE, { content: writeChecksums(hashes) });
}

function textOf(files: Entries, path: string): string {
  return new TextDecoder().decode(files.get(path)?.content);
}

function refuseNesting(dir: string, out: string): void {
  const [from, to] = [realFuturePath(dir), realFuturePath(out)];
  if ((pathInside(from, to) ?? pathInside(to, from)) === undefined) return;
  throw new SkillpressError(
    "output-holds-sources",
    `The build in ${dir} and the folder ${out} lie one inside the other.`,
    {
      hint: "Give --out a folder of its own, or leave it out to convert the build where it is.",
      exitCode: 2,
    },
  );
}

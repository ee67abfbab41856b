import { statSync } from "node:fs";
import { join } from "node:path";
import { realRoot } from "@skillpress/compiler/repo";
import { sum } from "@skillpress/model/collections";
import { countSeverity } from "@skillpress/model/diagnostic";
import { SkillpressError, wrongUsage } from "@skillpress/model/error";
import { TARGET_CHOICES, type Target } from "@skillpress/model/hosts/targets";
import { pathInside } from "@skillpress/model/real-path";
import { listWords } from "@skillpress/model/text";
import { type Choice, chooseHosts, refuseSourcesInPackages } from "./choose-hosts.ts";
import { describeChanges, otherFiles, refuseConflicts, shownPath } from "./describe-changes.ts";
import type { GeneratedFile } from "./generated-file.ts";
import { expandTargets, makePackages } from "./make-packages.ts";
import type { GenerateOptions, GenerateResult } from "./options.ts";
import type { HostPackages } from "./packages.ts";
import { readSources } from "./read-sources.ts";
import { readSource } from "./source/read-source.ts";
import { planFolder, readRecord, type Wanted } from "./write/plan.ts";
import { writeFolders } from "./write/write-folders.ts";

/** Brings each host's package and the configured outputs up to date. After an error or a refusal, nothing has changed. */
export async function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  const { plugins, passes, onProgress, check = false, force } = options;
  expandTargets(options.targets ?? []);
  if (check && force) throw wrongUsage("--force cannot go with --check, which writes nothing.", "Drop one.");
  const root = realRoot(options.root ?? ".");
  const reading = await readSources({ root, plugins, passes, onProgress });
  const outputs = reading.outputs.files;
  const choice = chooseHosts(root, options, reading.analysis, outputs.size > 0);
  refuseSourcesInPackages(root, choice, reading.analysis);
  if (statSync(choice.out, { throwIfNoEntry: false })?.isFile()) throw notAFolder(choice.out);

  const { packages, diagnostics } = await makePackages(reading, choice.hosts);
  const errors = countSeverity(diagnostics, "error");
  const isIdle = choice.hosts.size + outputs.size === 0 && choice.chosenBy === "record";
  if (isIdle && errors === 0 && !readRecord(root).bytes) throw nothingToDo();

  const plans = errors > 0 ? [] : foldersFor(root, choice, packages, outputs).map(planFolder);
  const changes = plans.flatMap((plan) => describeChanges(root, plan, check));
  if (!check) {
    refuseConflicts(changes, force);
    onProgress?.({ stage: "write" });
    writeFolders(plans);
  }
  return {
    ok: errors === 0 && !(check && changes.length > 0),
    out: choice.out,
    targets_from: choice.chosenBy,
    plugins: packages.size > 0 ? readSource(reading.analysis).marketplace.plugins.map(({ about }) => about.name) : [],
    packages: [...packages].map(([target, { files, lean }]) => ({
      target,
      path: shownPath(root, join(choice.out, target)),
      files: files.size,
      lean,
    })),
    outputs: [...outputs.keys()],
    changes,
    others: plans.flatMap((plan) => otherFiles(root, plan)),
    diagnostics,
    summary: {
      files: sum(plans, ({ wanted }) => wanted.files.size),
      unchanged: sum(plans, ({ unchanged }) => unchanged),
      errors,
      warnings: countSeverity(diagnostics, "warning"),
      notes: countSeverity(diagnostics, "note"),
    },
  };
}

/** The root holds the configured outputs, and the packages too if they go there. */
function foldersFor(
  root: string,
  { out, hosts, chosenBy }: Choice,
  packages: ReadonlyMap<Target, HostPackages>,
  outputs: Map<string, GeneratedFile>,
): Wanted[] {
  const files = new Map<string, GeneratedFile>();
  for (const [host, made] of packages) for (const [path, file] of made.files) files.set(`${host}/${path}`, file);
  for (const path of outputs.keys()) {
    const host = [...hosts.keys()].find((each) => pathInside(join(out, each), join(root, path)) !== undefined);
    if (host)
      throw wrongUsage(
        `The output ${path} is inside the package for ${host}.`,
        "Give it another path, or use another --out.",
      );
  }
  const coversHost = (host: string): boolean => chosenBy === "configuration" || hosts.has(host as Target);
  if (out === root) {
    return [
      { folder: root, hosts, files: new Map([...files, ...outputs]), covers: (host) => !host || coversHost(host) },
    ];
  }
  return [
    { folder: root, hosts: new Map(), files: outputs, covers: (host) => !host },
    { folder: out, hosts, files, covers: (host) => host !== undefined && coversHost(host) },
  ];
}

function notAFolder(out: string): SkillpressError {
  return new SkillpressError("output-unwritable", `${out} is a file.`, {
    hint: "Name a folder with --out.",
    exitCode: 2,
  });
}

function nothingToDo(): SkillpressError {
  return wrongUsage(
    "There is nothing to generate: no host is named, and skillpress.yaml has no outputs.",
    `Give --target, with ${listWords(TARGET_CHOICES, "or")}.`,
  );
}

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Analysis } from "@skillpress/compiler/compile";
import { ancestors, childPath, isWithin } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import { SkillpressError } from "@skillpress/model/error";
import { emptyRecord, type GeneratedRecord } from "@skillpress/model/formats/generated";
import { GitIgnore } from "@skillpress/model/git-ignore";
import { TARGETS, type Target } from "@skillpress/model/hosts/targets";
import { GENERATED_RECORD_FILE } from "@skillpress/model/layout";
import { readInside } from "@skillpress/model/read-inside";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { expandTargets } from "./make-packages.ts";
import type { GenerateOptions, GenerateResult } from "./options.ts";
import { readRecord } from "./write/plan.ts";

const DEFAULT_FOLDER = "generated";

export interface Choice {
  /** A real path. */
  out: string;
  hosts: Map<Target, { lean?: true }>;
  /** The configuration names all the hosts that there should be, so under it any other's package is left over. */
  chosenBy: GenerateResult["targets_from"];
}

/**
 * Options come first, then the configuration. With neither, the packages that are there are checked, or are renewed if
 * there is nothing else to write.
 */
export function chooseHosts(root: string, options: GenerateOptions, analysis: Analysis, hasOutputs: boolean): Choice {
  const configured = analysis.settings.generate ?? {};
  const out = options.out === undefined ? usualFolder(root, analysis, options) : realFuturePath(options.out);
  const lean = options.lean ?? configured.lean;
  const named = options.targets?.length ? options.targets : configured.targets;
  if (named) {
    const chosenBy = options.targets?.length ? "options" : "configuration";
    if (chosenBy === "configuration" && options.check && isUncommitted(root, out)) {
      // A fresh clone has none of them, and that is no fault.
      return { out, hosts: new Map(), chosenBy };
    }
    // The configuration says all that there is to say, so taking `lean` out of it must take effect.
    const earlier = chosenBy === "options" ? readRecord(out).record : emptyRecord();
    return { out, hosts: withLean(expandTargets(named), lean, earlier), chosenBy };
  }
  const record = hasOutputs && !options.check ? emptyRecord() : readRecord(out).record;
  const hosts = TARGETS.filter((host) => record.hosts.has(host));
  return { out, hosts: withLean(hosts, lean, record), chosenBy: "record" };
}

/** Where nothing says whether a package is lean, it stays as it was. */
function withLean(hosts: readonly Target[], lean: boolean | undefined, earlier: GeneratedRecord): Choice["hosts"] {
  return new Map(hosts.map((host) => [host, (lean ?? earlier.hosts.get(host)?.lean) ? { lean: true } : {}]));
}

function usualFolder(root: string, { settings, corpus }: Analysis, { targets }: GenerateOptions): string {
  const { out, targets: configured } = settings.generate ?? {};
  const used = [...corpus.generated.records].filter(([, { hosts }]) => hosts.size > 0).map(([folder]) => folder);
  const only = used.length === 1 && !targets?.length && !configured ? used[0] : undefined;
  const folder = realFuturePath(join(root, out ?? only ?? DEFAULT_FOLDER));
  if (pathInside(root, folder) !== undefined) return folder;
  // A repo is untrusted, so only the person who runs the command may choose to write elsewhere.
  throw new SkillpressError("path-outside-root", `The folder for packages, ${folder}, is outside the repo.`, {
    hint: "Set `generate.out` to a folder in the repo, or name the folder with --out.",
    exitCode: 2,
  });
}

function isUncommitted(root: string, out: string): boolean {
  const folder = pathInside(root, out);
  if (!folder || existsSync(join(out, GENERATED_RECORD_FILE))) return false;
  const ignore = new GitIgnore();
  for (const above of ancestors(folder)) {
    const patterns = readInside(root, childPath(above, ".gitignore"));
    if (patterns) ignore.add(above, decodeText(patterns).text);
  }
  return ignore.ignores(folder, true);
}

/** Every command passes over a package, so a source in its folder would be lost to them. */
export function refuseSourcesInPackages(root: string, { out, hosts }: Choice, { corpus }: Analysis): void {
  for (const host of hosts.keys()) {
    const folder = pathInside(join(out, host), root) === undefined ? pathInside(root, join(out, host)) : "";
    const source = corpus.paths().find((path) => folder !== undefined && isWithin(folder, path));
    if (source === undefined) continue;
    throw new SkillpressError(
      "output-holds-sources",
      `${join(out, host)} holds ${source}, and no record of generating it.`,
      {
        hint: `Choose another folder with --out. If that was generated, restore ${GENERATED_RECORD_FILE} or delete the folder.`,
        exitCode: 2,
      },
    );
  }
}

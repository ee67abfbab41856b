import { posix } from "node:path";
import { isPackVersion } from "@skillpress/model/formats/pack-yaml";
import type { Layout } from "@skillpress/model/layout";
import { type NextStep, nextSteps, warningsFor } from "./advice.ts";
import { type Change, created, isTaken, kept, refuseBlocked, type Warning } from "./change.ts";
import { findCheckout } from "./checkout.ts";
import { planConfigFile } from "./config-file.ts";
import { isUsersOwn, planIgnoreFile } from "./ignore-file.ts";
import { planPackageJson, type Scripts } from "./package-json.ts";
import { findPackageManager } from "./package-manager.ts";
import { survey } from "./survey.ts";
import { STARTER_PATH, STARTER_SKILL } from "./templates.ts";
import { tagPrefix, type WorkflowFacts, workflowPath, workflowText } from "./workflow.ts";

export interface Plan {
  name: string;
  manager: string;
  scripts: Scripts;
  changes: Change[];
  warnings: Warning[];
  next: NextStep[];
}

/** Works out every change and writes none, so that a refusal leaves the repo as it was. `root` is a real path. */
export async function planInit(root: string, plugins?: boolean, layout?: Layout): Promise<Plan> {
  const pluginFlag = plugins === undefined ? "" : plugins ? " --plugins" : " --no-plugins";
  const checkout = findCheckout(root);
  const workflow = posix.join(checkout.folder.replace(/[^/]+/g, ".."), workflowPath(checkout));
  const existingWorkflow = [workflow, workflow.replace(/yml$/, "yaml")].find((path) => isTaken(root, path));
  const {
    change: packageJson,
    scripts,
    hadDependency,
    warnings,
  } = planPackageJson(root, existingWorkflow !== undefined, pluginFlag);
  const releaseFolder = isUsersOwn(root, "release") ? "skillpress-release" : "release";
  const ignoreFile = planIgnoreFile(root, releaseFolder);

  const found = await survey(root, plugins, layout);
  const { pack, lockedRanges } = found;
  const facts: WorkflowFacts = {
    checkout,
    manager: findPackageManager(root, checkout.top),
    scripts,
    releaseFolder,
    targets: found.targets?.length ? found.targets : ["all"],
    pluginFlag,
    hasDependencies: Object.keys({ ...pack.dependencies, ...lockedRanges }).length > 0,
    hasVersion: pack.version !== "0.0.0" && isPackVersion(pack.version),
  };
  const changes = [
    packageJson,
    ignoreFile.change,
    planConfigFile(root, found, layout),
    existingWorkflow
      ? kept(existingWorkflow)
      : created(
          workflow,
          workflowText(facts),
          `checks, builds, and releases on a tag like ${tagPrefix(checkout)}1.2.3`,
        ),
  ];
  if (found.isEmpty && !isTaken(root, STARTER_PATH)) {
    changes.push(created(STARTER_PATH, STARTER_SKILL, "a first skill, to edit or replace"));
  }
  for (const { path, bytes } of changes) if (bytes) refuseBlocked(checkout.top, root, path);

  return {
    name: pack.name,
    manager: facts.manager.name,
    scripts,
    changes,
    warnings: [...warnings, ...ignoreFile.warnings, ...warningsFor(root, found, facts)],
    next: nextSteps(root, found, facts, hadDependency),
  };
}

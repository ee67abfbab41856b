import { LOCK_FILE } from "@skillpress/model/formats/lockfile";
import { plural } from "@skillpress/model/text";
import { isTaken, textIn, type Warning } from "./change.ts";
import type { Survey } from "./survey.ts";
import { runScript, tagPrefix, type WorkflowFacts, workflowPath } from "./workflow.ts";

export interface NextStep {
  command: string;
  reason: string;
}

/** All that is known to stand between the repo and a green first run. */
export function warningsFor(root: string, found: Survey, facts: WorkflowFacts): Warning[] {
  const { pack, configFile, buildErrors, checkErrors } = found;
  const { checkout, manager, scripts, hasDependencies, hasVersion } = facts;
  const warnings: Warning[] = [];
  const warn = (code: string, message: string): void => void warnings.push({ code, message });
  if (buildErrors > 0) {
    warn(
      "build-fails",
      `The build has ${plural(buildErrors, "error")}, so the workflow will fail. \`${runScript(manager, scripts.build)}\` shows what to mend; a baseline does not excuse a build.`,
    );
  }
  if (checkErrors > buildErrors) {
    warn(
      "check-fails",
      `The check finds ${plural(checkErrors, "error")}, so the workflow will fail until you mend them or record a baseline.`,
    );
  }
  if (hasDependencies && !isTaken(root, LOCK_FILE)) {
    warn("no-pack-lockfile", `The workflow installs packs from ${LOCK_FILE}, which does not exist yet.`);
  }
  const workflow = textIn(checkout.top, workflowPath(checkout));
  if (hasDependencies && workflow && !workflow.includes("skillpress install")) {
    warn(
      "packs-not-installed",
      "The workflow does not install packs. Add `skillpress install --frozen` before its check.",
    );
  }
  if (!hasVersion && pack.version !== "0.0.0") {
    warn("invalid-version", `The version "${pack.version}" is not semver, so a release takes its tag's instead.`);
  }
  if (configFile && found.isNamedAfterFolder) {
    warn(
      "unnamed-pack",
      `Ids depend on the folder's name, which may differ in CI. Put \`name: "${pack.name}"\` in ${configFile}.`,
    );
  }
  return warnings;
}

export function nextSteps(root: string, found: Survey, facts: WorkflowFacts, hadDependency: boolean): NextStep[] {
  const { checkout, manager, scripts, hasDependencies, hasVersion } = facts;
  const steps: NextStep[] = [];
  const step = (command: string, reason: string): void => void steps.push({ command, reason });
  if (!checkout.isRepo) step("git init", "the workflow expects this folder to be the top of a repo");
  if (!hadDependency || !isTaken(root, "node_modules/skillpress")) {
    step(
      `${manager.name} install`,
      manager.lockfile ? `CI fails unless ${manager.lockfile} lists skillpress` : "installs skillpress",
    );
  }
  if (hasDependencies && !isTaken(root, LOCK_FILE)) step(`${manager.exec} skillpress install`, `writes ${LOCK_FILE}`);
  step(runScript(manager, scripts.check), "shows what hosts would skip or misread");
  if (found.checkErrors > found.buildErrors) {
    step(runScript(manager, scripts.check, "--update-baseline"), "accepts today's findings, so only new ones fail");
  }
  step(runScript(manager, scripts.build), "writes dist/");
  const tag = tagPrefix(checkout) + (hasVersion ? found.pack.version : "0.1.0");
  const rule = hasVersion ? "the tag must match the version" : "the tag sets the version";
  step(`git tag ${tag}`, `after a commit; push it to release (${rule})`);
  return steps;
}

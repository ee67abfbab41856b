import { isAbsolute, posix, relative, sep } from "node:path";
import { groupBy } from "@skillpress/model/collections";
import { findPackages } from "@skillpress/model/ecosystems/find-packages";
import { SkillpressError } from "@skillpress/model/error";
import { isWithin, upwards } from "@skillpress/model/folder-paths";
import { didYouMean } from "@skillpress/model/suggest";
import { BUDGETS, type BudgetName, DEFAULT_BUDGET } from "./budgets.ts";
import { ciFacts } from "./commands/ci.ts";
import { taskFileFacts } from "./commands/task-files.ts";
import { readConfiguration } from "./configuration.ts";
import { type Fact, fact } from "./fact.ts";
import { type Evidence, fitEvidence } from "./fit.ts";
import { commitFacts, gitState } from "./history.ts";
import { layoutFacts } from "./layout.ts";
import { packageFacts } from "./packages.ts";
import { Repo } from "./repo.ts";
import { findScopes } from "./scopes.ts";
import { sourceFacts } from "./sources.ts";
import { toolFacts } from "./tools.ts";

const SCHEMA_VERSION = 1;

interface EvidenceOptions {
  toolVersion: string;
  budget?: BudgetName;
  /** A folder, from the root. */
  scope?: string;
}

/** The facts that an AGENTS.md may rest on, within a budget. Nothing is written, and nothing of the repo is run. */
export async function gatherEvidence(root: string, options: EvidenceOptions): Promise<Evidence> {
  const { toolVersion, budget = DEFAULT_BUDGET } = options;
  const scope = normalScope(root, options.scope ?? ".");
  const repo = new Repo(root, scope);
  if (scope !== ".") requireFolder(repo, scope);
  const bearsOnScope = (folder: string): boolean => isWithin(scope, folder) || isWithin(folder, scope);
  const allPackages = findPackages(repo);
  const packages = allPackages.filter(({ folder }) => bearsOnScope(folder));
  const found = [
    ...layoutFacts(repo, scope),
    ...sourceFacts(repo, scope, packages),
    ...packageFacts(packages, scope),
    ...taskFileFacts(repo, scope),
    ...ciFacts(repo),
    ...toolFacts(repo, packages),
    ...commitFacts(root),
  ];
  const configuration = await readConfiguration(repo);
  const problems = [...repo.problems]
    .filter(([path]) => isWithin(scope, path) || bearsOnScope(posix.dirname(path)) || path.startsWith(".github/"))
    .map(([path, message]) => ({ path, message }));
  const facts = [
    fact(
      "problems",
      scope,
      "verified",
      problems,
      problems.map(({ path }) => path),
    ),
    ...found,
  ].filter((each) => bearsOnScope(each.scope) && saysSomething(each));
  return fitEvidence({
    schema_version: SCHEMA_VERSION,
    tool_version: toolVersion,
    repository: { ...gitState(root), configuration },
    budget: { name: budget, ...BUDGETS[budget] },
    scope,
    scopes: findScopes(repo, allPackages).filter(({ path }) => bearsOnScope(path)),
    facts: byFolder(facts, scope),
  });
}

function saysSomething({ value }: Fact): boolean {
  return typeof value === "string" || Object.values(value as object).some((part) => part !== undefined);
}

/** The scope's own facts, then those that it inherits, then each folder below. */
function byFolder(facts: Fact[], scope: string): Fact[] {
  const groups = groupBy(facts, (each) => each.scope);
  return [...new Set([...upwards(scope), ...groups.keys()])].flatMap((folder) => groups.get(folder) ?? []);
}

function normalScope(root: string, typed: string): string {
  const fromRoot = isAbsolute(typed) ? relative(root, typed) : typed;
  return posix.normalize(`./${fromRoot.replaceAll(sep, "/")}/`).slice(0, -1);
}

function requireFolder(repo: Repo, scope: string): void {
  if (repo.folders.has(scope)) return;
  const meant = repo.files.has(scope) || scope.startsWith("..") ? undefined : didYouMean(scope, repo.folders);
  const message = `"${scope}" is not a folder of the repository, or all that it holds is ignored.`;
  const hint = meant ?? "Name a folder by its path from the root. `skillpress agents-md scopes` lists some.";
  throw new SkillpressError("scope-not-found", message, { hint, exitCode: 2 });
}

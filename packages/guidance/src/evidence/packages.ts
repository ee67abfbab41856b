import { posix } from "node:path";
import { groupBy } from "@skillpress/model/collections";
import type { Package, Task, Toolchain } from "@skillpress/model/ecosystems/ecosystem";
import { isWithin } from "@skillpress/model/folder-paths";
import { type Command, mostUsefulFirst, type Purpose, task } from "./commands/command.ts";
import { type Fact, fact } from "./fact.ts";
import { quoteIfText } from "./quote.ts";

/** The most depended on come first, so they are the last that a budget sheds. */
export function packageFacts(packages: readonly Package[], scope: string): Fact[] {
  const ranked = packages.toSorted((a, b) => b.usedBy.length - a.usedBy.length);
  const members = groupBy(
    ranked.filter(({ folder }) => isWithin(scope, folder)),
    ({ workspace }) => workspace,
  );
  return ranked.flatMap((each) => [
    ...describe(each, each.folder === scope),
    ...workspaceFacts(each, members.get(each)),
  ]);
}

function describe(each: Package, isScope: boolean): Fact[] {
  const { folder, manifest, ecosystem, workspace } = each;
  const toolchain = each.toolchain(workspace);
  const { manager, evidence, rivals = [], tasks = [] } = toolchain;
  const sources = [manifest, ...evidence, ...rivals];
  const own = new Set(each.uses.map(({ name }) => name));
  const summary = {
    name: quoteIfText(each.name),
    description: quoteIfText(each.description),
    requires: quoteIfText(each.requires),
  };
  const doubt = rivals.length > 0 ? "uncertain" : evidence.length === 0 ? "inferred" : undefined;
  const external = each.dependencies.filter((name) => !own.has(name)).map(quoteIfText);
  const folders = (list: Package[]): string[] => list.map((other) => other.folder);
  // A workspace's own fact names its members and what they use, and its manager is theirs.
  const isListed = workspace !== undefined && !isScope;
  const says = !isListed || summary.description;
  return [
    says && fact(`package.${ecosystem.name}`, folder, "verified", summary, [manifest]),
    !isListed && fact(`manager.${ecosystem.name}`, folder, doubt ?? "verified", manager, sources),
    fact(
      `commands.${posix.basename(manifest)}`,
      folder,
      rivals.length > 0 ? "strong" : "verified",
      mostUsefulFirst(tasks.map(toCommand)),
      [manifest],
    ),
    fact(`commands.${manager}`, folder, doubt ?? "strong", mostUsefulFirst(standardCommands(toolchain)), sources),
    !isListed && fact(`workspace.${ecosystem.name}.depends_on`, folder, "verified", folders(each.uses), [manifest]),
    isScope &&
      fact(
        `workspace.${ecosystem.name}.used_by`,
        folder,
        "verified",
        folders(each.usedBy),
        each.usedBy.map((user) => user.manifest),
      ),
    fact(`dependencies.${ecosystem.name}`, folder, "verified", external, [manifest]),
  ].flatMap((found) => found || []);
}

function standardCommands({ standard, runsIn, aliases = [] }: Toolchain): Command[] {
  const commands = Object.entries(standard).flatMap(([purpose, run]) =>
    run ? { for: purpose as Purpose, run, ...(runsIn && { in: runsIn }) } : [],
  );
  return [...commands, ...aliases.map(toCommand)];
}

function toCommand({ runner, name, body, purpose }: Task): Command {
  return { ...task(runner, name, body), ...(purpose && { for: purpose }) };
}

const MAX_USES = 10;

function workspaceFacts({ members, folder, ecosystem }: Package, listed: Package[] = []): Fact[] {
  if (!members) return [];
  const value = listed.map(({ folder: path, name, uses }) => ({
    path,
    name: quoteIfText(name),
    ...(uses.length > 0 && { depends_on: uses.slice(0, MAX_USES).map((used) => quoteIfText(used.name)) }),
    ...(uses.length > MAX_USES && { more: uses.length - MAX_USES }),
  }));
  return [fact(`workspace.${ecosystem.name}`, folder, "verified", value, [members.file])];
}

import { isWithin } from "@skillpress/compiler/repo";
import { once, oncePerObject } from "@skillpress/model/collections";
import type { Inventory } from "./inventory.ts";
import { isPlaceholder, type Mention } from "./mentions.ts";

const OWN_COMMANDS = new Set(
  `add approve-builds audit bin cache ci config constraints create dedupe deploy dlx doctor env exec explain fetch global
  help i import info init install licenses link list ln login logout ls node npm outdated pack patch patch-commit plugin
  prune publish rebuild recursive remove rm root self-update set setup store un uninstall unlink unplug up update upgrade
  upgrade-interactive version view whoami why workspace workspaces`.split(/\s+/),
);
const TAKES_VALUE = /^(?:-w|--workspace|--prefix|--filter|-F|-C|--dir|--cwd)$/;
const LEAVES_THE_FOLDER = /^(?:-[wFCr]|--(?:workspaces?|prefix|filter|dir|cwd|recursive)\b|workspace$)/;

/** The package script that a command runs, if no package has it, and the scripts that there are. */
export function missingScript(
  { words, cwd }: Mention,
  folder: string,
  inventory: Inventory,
): { name: string; known: string[] } | undefined {
  const [manager = "", ...rest] = words;
  if (!/^(?:npm|pnpm|yarn|bun)$/.test(manager) || rest.includes("--if-present")) return undefined;
  // For pnpm, -w is the workspace's root and takes no value.
  const isValue = (flag = ""): boolean => TAKES_VALUE.test(flag) && !(manager === "pnpm" && flag === "-w");
  const operands = rest.filter((word, index) => !word.startsWith("-") && !isValue(rest[index - 1]));
  const [verb = "", argument] = manager === "yarn" && operands[0] === "workspace" ? operands.slice(2) : operands;
  const isRun = verb === "run" || verb === "run-script";
  const isShorthand = manager === "npm" ? /^(?:test|start)$/.test(verb) : manager !== "bun" && !OWN_COMMANDS.has(verb);
  const name = isRun ? argument : isShorthand ? verb : undefined;
  if (!name || isPlaceholder(name) || !/^[a-z][\w:-]*$/.test(name)) return undefined;

  const reachesAll = cwd !== "" || rest.some((word) => LEAVES_THE_FOLDER.test(word));
  const { packages, known, isDefined } = scriptsInReach(inventory)(reachesAll ? "" : folder);
  // All but npm run an installed program when there is no such script.
  const isProgram = (dependency: string): boolean =>
    dependency.split(/[@/]/).some((part) => part === name || part === `${name}-cli`) ||
    (name === "tsc" && dependency === "typescript") ||
    (name === "changeset" && dependency === "@changesets/cli");
  const runsProgram = manager !== "npm" && packages.some(({ dependencies }) => dependencies.some(isProgram));
  const isDefault = name === "start" && inventory.named("server.js").length > 0;
  return isDefined(name) || runsProgram || isDefault ? undefined : { name, known };
}

/** The packages in, above or below a folder, and their scripts. One whose scripts are unknown may have any. */
const scriptsInReach = oncePerObject((inventory: Inventory) =>
  once((folder: string) => {
    const packages = inventory.packages.filter((one) => isWithin(folder, one.folder) || isWithin(one.folder, folder));
    const known = new Set(packages.flatMap(({ scripts }) => scripts ?? []));
    const mayHaveAny = packages.some(({ scripts }) => !scripts);
    return { packages, known: [...known], isDefined: (name: string) => mayHaveAny || known.has(name) };
  }),
);

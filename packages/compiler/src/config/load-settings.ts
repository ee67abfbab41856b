import { type Diagnostic, diagnostic, FILE_START, FileReport } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import type { PackInfo } from "@skillpress/model/formats/pack-yaml";
import { HOSTS } from "@skillpress/model/hosts/table";
import { toScope } from "@skillpress/model/ids";
import { LAYOUTS, type Layout } from "@skillpress/model/layout";
import { listWords, oneLine } from "@skillpress/model/text";
import type { CompileOptions } from "../api.ts";
import { DEFAULT_BUDGETS } from "./budgets.ts";
import { exactScope, packNameHint } from "./pack-name.ts";
import type { LocatedConfig } from "./read-config.ts";
import { readManifests } from "./read-manifests.ts";
import { textOf } from "./read-mapping.ts";
import { CONFIG_FILES, type ReadFile, type Settings } from "./settings.ts";

/** Options come first, then `skillpress.yaml`, then the repo's other manifests, then the defaults. */
export async function loadSettings(
  read: ReadFile,
  folderName: string,
  options: CompileOptions,
): Promise<{ settings: Settings; diagnostics: Diagnostic[] }> {
  const fromOptions = { name: nameOption(options.name), version: options.version };
  const { config, file, diagnostics } = await loadConfig(read);
  const sources: Partial<PackInfo>[] = [fromOptions, config, ...readManifests(read, diagnostics)];
  const first = (field: Exclude<keyof PackInfo, "dependencies">): string | undefined =>
    sources.map((source) => textOf(source[field])).find(Boolean);

  const name = first("name") ?? toScope(folderName);
  const license = first("license");
  // Configuration that is at fault may well hold a name.
  if (!first("name") && !diagnostics.some(({ severity }) => severity === "error")) {
    diagnostics.push(unnamedPack(name, file));
  }
  const budgets = { ...DEFAULT_BUDGETS, ...config.budgets };
  const chosenLayout = layoutOption(options.layout) ?? config.layout;
  const settings: Settings = {
    pack: {
      name,
      version: first("version") ?? "0.0.0",
      description: first("description") ?? "",
      ...(license && { license }),
      dependencies: sources.find((source) => source.dependencies)?.dependencies ?? {},
    },
    include: config.include ?? [],
    exclude: config.exclude ?? [],
    ...(config.ship && { ship: config.ship }),
    sectionTokens: budgets.section,
    ceilings: { summary: budgets.summary, core: budgets.core },
    indexBudget: options.indexBudget ?? budgets.index,
    layout: chosenLayout ?? "prime",
    ...(chosenLayout && { chosenLayout }),
    ...(config.layout && { configuredLayout: config.layout }),
    parser: options.remarkPlugins?.length ? "remark" : (options.parser ?? config.parser ?? "native"),
    pinSets: config.pinSets ?? [],
    plugins: config.pluginEntries ?? [],
    outputs: [],
    ...config.templating,
    host: hostOption(options.host) ?? config.templates?.["default-host"] ?? "claude-code",
    ...(config.check && { check: config.check }),
    ...(config.generate && { generate: config.generate }),
    ...(config["agents-md"] && { agentsMd: config["agents-md"] }),
  };
  return { settings, diagnostics };
}

function hostOption(host: string | undefined): string | undefined {
  if (host === undefined || Object.hasOwn(HOSTS, host)) return host;
  throw new SkillpressError("usage", `There is no host "${oneLine(host)}".`, {
    hint: `The hosts are ${listWords(Object.keys(HOSTS), "and")}.`,
    exitCode: 2,
  });
}

function layoutOption(layout: Layout | undefined): Layout | undefined {
  if (layout === undefined || LAYOUTS.includes(layout)) return layout;
  throw new SkillpressError("usage", `The layout must be ${listWords(LAYOUTS, "or")}.`, { exitCode: 2 });
}

function nameOption(name: string | undefined): string | undefined {
  if (name === undefined) return undefined;
  const scope = exactScope(name);
  if (scope) return scope;
  throw new SkillpressError("invalid-name", `"${oneLine(name)}" cannot be the name of a pack.`, {
    hint: packNameHint(name),
    exitCode: 2,
  });
}

async function loadConfig(read: ReadFile): Promise<{ config: LocatedConfig; file: string; diagnostics: Diagnostic[] }> {
  const [found, ignored] = CONFIG_FILES.flatMap((file) => {
    const bytes = read(file);
    return bytes ? [{ file, bytes }] : [];
  });
  if (!found) return { config: {}, file: CONFIG_FILES[0], diagnostics: [] };

  // Most repos have no configuration, and need not wait for zod to load.
  const { readConfig } = await import("./read-config.ts");
  const report = new FileReport(found.file);
  const config = readConfig(found.bytes, report);
  if (ignored) {
    report.add("warning", FILE_START, {
      rule: "input/duplicate-config",
      message: `${ignored.file} is not read, because ${found.file} is here too.`,
      hint: "Merge the two into one file.",
    });
  }
  return { config, file: found.file, diagnostics: report.diagnostics };
}

function unnamedPack(name: string, file: string): Diagnostic {
  return diagnostic(
    "note",
    { ...FILE_START, file },
    {
      rule: "input/unnamed-pack",
      message: `The pack is named ${name} after its folder, so ids in that scope change if the folder is renamed.`,
      hint: `To keep them stable, put \`name: "${name}"\` in ${file}.`,
    },
  );
}

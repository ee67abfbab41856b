import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { Pass } from "@skillpress/compiler/pass";
import type { ConfigEntry } from "@skillpress/compiler/repo";
import { isRecord } from "@skillpress/model/collections";
import { errorMessage, SkillpressError } from "@skillpress/model/error";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { INDEX_FILE } from "@skillpress/model/layout";
import { listWords } from "@skillpress/model/text";
import { DOMAIN_HOOKS, type DomainHooks } from "@skillpress/runtime/hooks/hooks";
import { moduleResolve } from "import-meta-resolve";
import { importModule } from "./import-module.ts";
import type { Plugin } from "./plugin.ts";

const BUILD_HOOKS = ["transform", "collect", "infer", "validate", "emit"] as const;
const HOOKS = [...BUILD_HOOKS, ...DOMAIN_HOOKS];

export interface LoadedPlugins {
  passes: Pass[];
  hooks: DomainHooks[];
  /** Their code, each file with its `fileStamp`. */
  files: Map<string, string>;
}

/** Runs the modules that a repo lists, in order. `root` is a real path. */
export async function loadPlugins(root: string, entries: readonly ConfigEntry[]): Promise<LoadedPlugins> {
  const loaded: LoadedPlugins = { passes: [], hooks: [], files: new Map() };
  for (const entry of entries) {
    const { exported, files, digest } = await importModule(findModule(root, entry)).catch((cause) => {
      const error = refusal("plugin-failed", entry, `failed to load: ${errorMessage(cause)}`, "Mend it or remove it.");
      throw Object.assign(error, { stack: cause?.stack });
    });
    for (const [path, stamp] of files) loaded.files.set(path, stamp);
    for (const plugin of [exported].flat()) {
      assertPlugin(plugin, entry, loaded.hooks);
      loaded.hooks.push(plugin);
      if (plugin.helpers || BUILD_HOOKS.some((hook) => plugin[hook])) loaded.passes.push(toPass(plugin, digest));
    }
  }
  return loaded;
}

function findModule(root: string, entry: ConfigEntry): string {
  const isPath = /^\.\.?[/\\]/.test(entry.text) || isAbsolute(entry.text);
  const specifier = isPath ? pathToFileURL(resolve(root, entry.text.replaceAll("\\", "/"))).href : entry.text;
  let file: string;
  try {
    file = realpathSync(fileURLToPath(moduleResolve(specifier, pathToFileURL(join(root, entry.file)))));
  } catch (cause) {
    const hint = isPath
      ? "Name the module's file, with its extension, from the root."
      : existsSync(join(root, entry.text))
        ? `Write ./${entry.text} for a file of the repo.`
        : `Install the package in the repo. ${errorMessage(cause)}`;
    throw refusal("plugin-not-found", entry, "cannot be found.", hint);
  }
  const holder = [root, dirname(file)].map(enclosingBuild).find(Boolean);
  if (holder === undefined) return file;
  const hint = "Copy a plugin that you trust into your own repo, and list it in the skillpress.yaml there.";
  throw refusal("plugins-not-allowed", entry, `comes from ${holder}, and no build or pack may bring code.`, hint);
}

/** Those come from anyone, and a build copies a repo's files, its configuration included. */
function enclosingBuild(folder: string): string | undefined {
  if (basename(folder) === INSTALLED_FOLDER || existsSync(join(folder, INDEX_FILE))) return folder;
  return dirname(folder) === folder ? undefined : enclosingBuild(dirname(folder));
}

function assertPlugin(plugin: unknown, entry: ConfigEntry, earlier: DomainHooks[]): asserts plugin is Plugin {
  const refuse = (fault: string, hint: string): never => {
    throw refusal("invalid-plugin", entry, fault, hint);
  };
  const example = 'Write `export default { name: "house-style", validate(graph) { … } }`.';
  if (typeof plugin === "function") refuse("exports a function.", "List a module that exports what it returns.");
  if (!isRecord(plugin)) return refuse("has no plugin as its default export.", example);
  const { name, cacheKey = "" } = plugin;
  if (typeof name !== "string" || !/^[a-z\d]+(?:-[a-z\d]+)*$/.test(name)) {
    refuse("needs a name of lower-case words joined by hyphens.", example);
  }
  if (earlier.some((other) => other.name === name)) refuse(`is the second named "${name}".`, "Remove or rename one.");
  if (typeof cacheKey !== "string") refuse("has a cacheKey that is not a string.", 'Write it in quotes, as in "1".');
  const hooks = HOOKS.filter((hook) => plugin[hook] !== undefined);
  const { helpers = {} } = plugin;
  if (!isRecord(helpers) || Object.values(helpers).some((helper) => typeof helper !== "function")) {
    refuse("has helpers that are not functions.", "Write `helpers: { shout: (text) => text.toUpperCase() }`.");
  }
  if (hooks.length === 0 && !plugin.helpers) refuse("has no hook.", `The hooks are ${listWords(HOOKS, "and")}.`);
  for (const hook of hooks) if (typeof plugin[hook] !== "function") refuse(`has no function as ${hook}.`, example);
}

/** The plugin's key need not cover its own code, since that is added here. */
function toPass(plugin: Plugin, digest: string): Pass {
  const hooks = BUILD_HOOKS.flatMap((hook) => (plugin[hook] ? [[hook, plugin[hook].bind(plugin)]] : []));
  const { name, cacheKey, helpers } = plugin;
  return {
    name,
    helpers,
    ...(cacheKey !== undefined && { cacheKey: `${digest} ${cacheKey}` }),
    ...Object.fromEntries(hooks),
  };
}

function refusal(code: string, { file, line, text }: ConfigEntry, fault: string, hint: string): SkillpressError {
  return new SkillpressError(code, `${file}:${line}: The plugin ${text} ${fault}`, { hint, exitCode: 2 });
}

import { posix } from "node:path";
import type { Analysis } from "@skillpress/compiler/compile";
import { readJsonFile, readYamlFile } from "@skillpress/compiler/config";
import {
  ancestors,
  baseName,
  CONFIG_FILES,
  childPath,
  isFixture,
  isWithin,
  pathBelow,
} from "@skillpress/compiler/repo";
import { append, isRecord } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import type { Host } from "@skillpress/model/hosts/host";
import { HOSTS } from "@skillpress/model/hosts/table";
import { compareText } from "@skillpress/model/text";
import { FORMATS } from "../hosts/list.ts";
import { portableName } from "../translate/names.ts";
import { type Json, objectIn, objectsIn, readJson, stringsOf } from "./json-file.ts";
import type { Part } from "./parts.ts";
import type { About, Marketplace, Person, Plugin } from "./plugin.ts";
import { readHooks, readServers } from "./tooling.ts";

/** A plugin as the repo declares it. */
interface Declared {
  folder: string;
  manifests: Plugin["manifests"];
  /** Its line in a marketplace. */
  entry?: Json;
}

const LISTS = { skill: "skills", agent: "agents", command: "commands", rule: "rules" } as const;

/** Shares a repo's parts out among its plugins. What no plugin claims makes one, named after the pack. */
export function readPlugins(analysis: Analysis, parts: Part[], diagnostics: Diagnostic[]): Marketplace {
  const { corpus, settings } = analysis;
  const listings = FORMATS.flatMap(
    ({ marketplace }) => (marketplace && readJson(corpus, marketplace.path, "warning", diagnostics)) || [],
  );
  const declared = findDeclared(analysis, listings, diagnostics);
  const members = new Map<Declared, { part: Part; path: string }[]>();
  for (const part of parts) {
    for (const path of part.paths)
      for (const owner of ownersOf(part, path, declared)) append(members, owner, { part, path });
  }

  const version = chosenVersion(analysis);
  const names = new Set<string>();
  const plugins = declared.flatMap((found): Plugin[] => {
    const { folder, manifests, entry } = found;
    const stated = [...manifests.values(), ...(entry ? [entry] : [])];
    const own = withoutProjectFiles(found, members.get(found) ?? [], diagnostics);
    const hooks = readHooks(corpus, folder, stated, diagnostics);
    const servers = readServers(corpus, folder, stated, diagnostics);
    if (own.length + hooks.length + servers.length === 0) return [];
    const about = aboutOf(stated, folder, analysis);
    const first = about.name;
    for (let copy = 2; names.has(about.name); copy++) about.name = `${first}-${copy}`;
    names.add(about.name);
    return [{ folder, manifests, entry, parts: own, hooks, servers, about: { ...about, ...(version && { version }) } }];
  });
  plugins.sort((a, b) => compareText(a.about.name, b.about.name));

  const [listing] = listings;
  const only = plugins.length === 1 ? plugins[0]?.about : undefined;
  const name = portableName(textIn(listing, "name") ?? only?.name ?? settings.pack.name);
  const description = textIn(listing, "description") ?? textIn(listing && objectIn(listing, "metadata"), "description");
  return {
    name,
    owner: personOf(listing?.data.owner) ?? plugins.find(({ about }) => about.author)?.about.author ?? { name },
    description: description || only?.description || settings.pack.description || `The plugins of ${name}.`,
    plugins,
  };
}

function findDeclared({ corpus }: Analysis, listings: Json[], diagnostics: Diagnostic[]): Declared[] {
  const byFolder = new Map<string, Plugin["manifests"]>();
  const spellings = FORMATS.flatMap(({ host }) => {
    const { plugin }: Host = HOSTS[host];
    return [plugin?.manifest ?? [], plugin?.otherManifests ?? []].flat().map((name) => ({ host, name }));
  });
  for (const { host, name } of spellings) {
    for (const path of corpus.paths().filter((path) => path.endsWith(name))) {
      const folder = path.slice(0, -name.length);
      if (!/(?:^|\/)$/.test(folder) || isFixture(folder)) continue;
      // Many tools have a `plugin.json`, so it counts only beside what a plugin holds.
      if (name === "plugin.json" && !Object.values(LISTS).some((list) => corpus.exists(folder + list))) continue;
      const at = folder.slice(0, -1);
      const known = byFolder.get(at) ?? new Map();
      const json = readJson(corpus, path, known.size > 0 ? "note" : "warning", diagnostics);
      byFolder.set(at, json ? known.set(host, json) : known);
    }
  }

  const [listing] = listings;
  const base = textIn(listing && objectIn(listing, "metadata"), "pluginRoot") ?? ".";
  const listed = (listing ? objectsIn(listing, "plugins") : []).flatMap((entry): Declared[] => {
    const source = objectIn(entry, "source");
    const written = source ? source.data.source === "local" && textIn(source, "path") : textIn(entry, "source");
    const folder = written && [inside("", written), inside(base, written)].find((at) => at === "" || corpus.exists(at));
    if (typeof folder === "string" && written) return [{ folder, entry, manifests: byFolder.get(folder) ?? new Map() }];
    const message = `The plugin "${textIn(entry, "name")}" is not in this repo, so no marketplace that is made here lists it.`;
    const hint = "Have users install it from where it is kept.";
    diagnostics.push(diagnostic("warning", entry.at("source"), { rule: "package/left-out", message, hint }));
    return [];
  });
  const others = [...byFolder].filter(([folder]) => !listed.some((found) => found.folder === folder));
  return [...listed, ...others.map(([folder, manifests]) => ({ folder, manifests }))];
}

/** Adds a plugin to `declared` if none has the part. */
function ownersOf(part: Part, path: string, declared: Declared[]): Declared[] {
  const implied = /^(?:.*\/)?plugins\/[^/]+(?=\/(?:skills|agents|commands)\/)/.exec(path)?.[0] ?? "";
  const folder =
    [...ancestors(path)].find((at) => at === implied || declared.some((found) => found.folder === at)) ?? "";
  const there = declared.filter((found) => found.folder === folder);
  // Several entries of a marketplace may share a folder, each with a list of what is its own.
  const named = there.filter((found) => isListed(found, part, path));
  if (named.length > 0) return named;
  const open = there.find(({ entry }) => there.length === 1 || !Object.values(LISTS).some((key) => entry?.data[key]));
  if (open) return [open];
  declared.push({ folder, manifests: new Map() });
  return declared.slice(-1);
}

function isListed({ folder, manifests, entry }: Declared, { role }: Part, path: string): boolean {
  const written = [...manifests.values(), entry].flatMap((json) => stringsOf(json?.data[LISTS[role]]));
  return written.some((item) => isWithin(inside(folder, item), path));
}

/** Beside a plugin's own `skills/`, those in `.claude/` and the like serve work on the repo, or are variants. */
function withoutProjectFiles(
  found: Declared,
  members: { part: Part; path: string }[],
  diagnostics: Diagnostic[],
): Part[] {
  const isHidden = (path: string): boolean => pathBelow(found.folder, path).startsWith(".");
  const isPublished = (found.manifests.size > 0 || found.entry) && members.some(({ path }) => !isHidden(path));
  // Rules, prompts and Codex's agents have no other place.
  const ships = ({ part, path }: (typeof members)[number]): boolean =>
    !isPublished ||
    !isHidden(path) ||
    part.role === "rule" ||
    /\.prompt\.md$|\.codex\/agents\//i.test(path) ||
    isListed(found, part, path);
  const kept = new Set(members.filter(ships).map(({ part }) => part));
  for (const { part } of members.filter(({ part }) => !kept.has(part))) {
    diagnostics.push(
      leftOut(part, "is the project's own, not its plugin's", `To ship it, move it to ${LISTS[part.role]}/.`),
    );
  }
  return [...kept];
}

function leftOut(part: Part, cause: string, hint: string): Diagnostic {
  const message = `The ${part.role} "${part.name}" ${cause}, so it is in no package.`;
  return diagnostic("note", part.at(), { rule: "package/left-out", message, hint });
}

function aboutOf(stated: Json[], folder: string, { settings: { pack } }: Analysis): About {
  const first = (key: string): string | undefined => stated.map((json) => textIn(json, key)).find(Boolean);
  const url = (key: string): string | undefined => (URL.canParse(first(key) ?? "") ? first(key) : undefined);
  // Users install by the name in the marketplace, which is stated last.
  const named = stated.find(({ data }) => "source" in data);
  const name = portableName(textIn(named, "name") ?? first("name") ?? (baseName(folder) || pack.name));
  return {
    name,
    version: first("version") ?? pack.version,
    description: first("description") || (folder === "" && pack.description) || `The ${name} plugin.`,
    author: stated.map(({ data }) => personOf(data.author)).find(Boolean),
    homepage: url("homepage"),
    repository: url("repository"),
    license: first("license") || pack.license || undefined,
    keywords: stated.map(({ data }) => stringsOf(data.keywords)).find((words) => words.length > 0),
  };
}

/** A version that was given for the whole repo. One that the pack only borrows does not overrule a plugin's own. */
function chosenVersion({ corpus, settings: { pack } }: Analysis): string | undefined {
  const versionIn = (path: string): unknown => {
    const bytes = corpus.has(path) ? corpus.read(path) : undefined;
    const file = bytes && (path.endsWith(".json") ? readJsonFile(bytes) : readYamlFile(bytes));
    return file && "data" in file ? file.data.version : undefined;
  };
  const borrowed = ["0.0.0", ...["package.json", HOSTS["claude-code"].plugin.manifest].map(versionIn)];
  return [...CONFIG_FILES, "pack.yaml"].some(versionIn) || !borrowed.includes(pack.version) ? pack.version : undefined;
}

function personOf(value: unknown): Person | undefined {
  const { name, email, url } = isRecord(value) ? value : { name: value, email: undefined, url: undefined };
  const [text] = stringsOf(name);
  return text
    ? { name: text, email: stringsOf(email).find((it) => it.includes("@")), url: stringsOf(url)[0] }
    : undefined;
}

function textIn(json: Json | undefined, key: string): string | undefined {
  return stringsOf(json?.data[key])[0];
}

function inside(folder: string, written: string): string {
  return posix.normalize(childPath(folder, written.replaceAll("\\", "/"))).replace(/^\.\/?$|\/$/, "");
}

import { posix } from "node:path";
import { wasMeantAsFile } from "@skillpress/compiler/links";
import {
  ancestors,
  baseName,
  childPath,
  folderOf,
  isCompanion,
  isFixture,
  isMarkdown,
  isWithin,
  pathBelow,
} from "@skillpress/compiler/repo";
import { applyFixes } from "@skillpress/model/apply-edits";
import type { Location } from "@skillpress/model/diagnostic";
import { INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import { foldCase } from "@skillpress/model/ids";
import { LINKED_FOLDER, SKILL_FILE } from "@skillpress/pack/layout";
import { Retargeter } from "@skillpress/pack/skill/retarget";
import { PLUGIN_ROOT } from "@skillpress/pack/skill/sources";
import { isLoose } from "@skillpress/pack/skill/stand-alone";
import { FORMATS } from "../hosts/list.ts";
import type { Plugin } from "../source/plugin.ts";
import type { Cited, Source } from "../source/read-source.ts";
import type { Findings } from "../translate/findings.ts";
import type { PackageFormat } from "../translate/format.ts";
import { HOOKS_FILE } from "../translate/hooks.ts";
import type { Placed } from "./place-parts.ts";

/** What a host would take for an agent, a command, a rule or a skill. */
const LOADED = /^(?:(?:agents|commands|rules)\/.*\.(?:md|mdc|toml)|skills\/.*\/skill\.md)$/i;
/** Each package has its own of these. */
const CONFIGURATION = new Set([
  HOOKS_FILE,
  ...INSTRUCTION_FILES,
  ...FORMATS.flatMap(({ manifest, marketplace, servers }) => [manifest?.path, marketplace?.path, servers?.path]),
]);
/** Claude Code finds these by their names. */
const CLAUDE_EXTRAS = ["bin", "output-styles", "monitors", ".lsp.json"];

/** The files of one plugin's package: where each goes, and what its links must say there. */
export class Contents {
  /** Source path to path in the plugin's folder. It grows as files are mended. */
  readonly places = new Map<string, string>();
  readonly #folders = new Map<string, string>();
  readonly #taken = new Set<string>();

  constructor(
    private readonly plugin: Plugin,
    placed: Placed[],
    private readonly source: Source,
    private readonly format: PackageFormat,
    private readonly findings: Findings,
  ) {
    const { sources } = source;
    for (const { part, path } of placed) this.#put(part.path, path);
    for (const { part, folder } of placed) {
      if (part.role !== "skill" || !folder) continue;
      const home = folderOf(part.path);
      this.#folders.set(home, folder);
      for (const path of sources.filesOf(part.path)) {
        // A skill at the root of its plugin holds the plugin's manifests.
        const isPlugins = home === plugin.folder && CONFIGURATION.has(pathBelow(home, path));
        if (!this.places.has(path) && !isPlugins) this.#put(path, `${folder}/${pathBelow(home, path)}`);
      }
    }
    // A folder that holds only the plugin is what its author ships. The root holds the rest of the repo too.
    if (plugin.folder !== "") this.#bringFolder(plugin.folder);
    else if (format.readsClaudeSyntax) for (const path of CLAUDE_EXTRAS) this.bringTool(path);
    for (const path of sources.licencesFor(childPath(plugin.folder, SKILL_FILE))) {
      if (!this.places.has(path) && !this.#taken.has(foldCase(baseName(path)))) this.#put(path, baseName(path));
    }
  }

  /** Brings in a program or folder, by its path from the plugin, with what lies around it and may be loaded by it. */
  bringTool(written: string): string | undefined {
    const path = posix.join(this.plugin.folder, written, ".").replace(/^\.$/, "");
    if (path === this.plugin.folder) return "";
    const place = this.#placeOf(path) ?? this.#bring(path);
    if (isWithin(this.plugin.folder, path) && !this.source.sources.corpus.place(path).skill)
      this.#bringFolder(childPath(this.plugin.folder, pathBelow(this.plugin.folder, path).split("/")[0] ?? ""));
    return place ?? this.#placeOf(path);
  }

  /** A Markdown file's bytes, with what it cites brought in and its links pointed there. */
  async mend(path: string, place: string, skillFolder: string | undefined): Promise<Uint8Array> {
    const { lines, cited } = await this.source.citedIn(path);
    const retargeter = new Retargeter(lines);
    for (const one of cited) {
      const mended = this.#follow(one, path, place, skillFolder);
      if (mended === undefined || retargeter.point(one.citation, mended)) continue;
      const message = `${one.citation.target} cannot be pointed at ${mended}, where it is on ${this.findings.host}.`;
      this.findings.add(
        "warning",
        { ...one.citation, file: path },
        "missing-file",
        message,
        "Write it without escapes.",
      );
    }
    const { content } = this.source.sources.entry(path);
    const { edits } = retargeter;
    return edits.length > 0 ? applyFixes(content, [edits]) : content;
  }

  /** The path to write instead, if the one that is there would not lead to what it cites. */
  #follow({ citation, written, found }: Cited, from: string, place: string, skillFolder?: string): string | undefined {
    const { sources } = this.source;
    const isInPlugin = PLUGIN_ROOT.test(citation.target);
    const isForPeople = isCompanion(from) && !sources.corpus.place(from).skill;
    if (citation.isOutput && !this.places.has(found ?? "")) return undefined;
    if (isLoose(citation)) {
      // It may as well mean a file of the user's project, so the text stays, and only a part's own mention counts.
      const isOwn = this.source.partAt.has(from) || skillFolder !== undefined;
      if (found && isOwn && /^[^./].*\//.test(written) && isWithin(this.plugin.folder, found)) this.#bring(found);
      return undefined;
    }
    const isTool = found !== undefined && isInPlugin && !isMarkdown(found);
    const target =
      found === undefined
        ? undefined
        : isTool
          ? this.bringTool(posix.relative(`/${this.plugin.folder}`, `/${found}`))
          : (this.#placeOf(found) ?? this.#bring(found) ?? this.#bringCitedFolder(found));
    if (target === undefined) {
      const isFile = found !== undefined || isInPlugin || wasMeantAsFile(citation, written, from, sources.finder);
      if (isFile && !isForPeople) this.#reportLost({ ...citation, file: from }, citation.target, found);
      return undefined;
    }

    const variable = /^[${][^/]*\//.exec(citation.target)?.[0];
    const start = isInPlugin ? "" : variable ? (skillFolder ?? "") : folderOf(place);
    const bases = citation.type === "link" || variable || skillFolder === undefined ? [start] : [start, skillFolder];
    if (bases.some((base) => posix.join(base, written, ".") === posix.join(target, "."))) return undefined;
    if (variable && citation.type === "path") return variable + posix.relative(`/${start}`, `/${target}`);
    // A command is run from the skill's folder, wherever it is written down.
    const base = citation.type === "path" && citation.doubtful ? (skillFolder ?? folderOf(place)) : folderOf(place);
    return posix.relative(`/${base}`, `/${target}`) || ".";
  }

  #placeOf(path: string): string | undefined {
    const known = this.places.get(path) ?? this.#folders.get(path);
    if (known !== undefined || path === this.plugin.folder) return known ?? "";
    // A folder is where its files went.
    for (const file of this.source.filesIn(path)) {
      const [place, below] = [this.places.get(file), pathBelow(path, file)];
      if (place?.endsWith(`/${below}`)) return place.slice(0, -below.length - 1);
    }
    return undefined;
  }

  /** Never a part, which would be a second copy of something that a host loads. */
  #bring(path: string): string | undefined {
    if (this.places.has(path)) return this.places.get(path);
    if (this.source.partAt.has(path) || !this.source.sources.files.has(path)) return undefined;
    if (foldCase(baseName(path)) === foldCase(SKILL_FILE)) return undefined;
    const below = isWithin(this.plugin.folder, path) ? pathBelow(this.plugin.folder, path) : undefined;
    if (below !== undefined && !this.#isReserved(below) && !this.#taken.has(foldCase(below)))
      return this.#put(path, below);
    let place = `${LINKED_FOLDER}/${below ?? path}`;
    for (let copy = 2; this.#taken.has(foldCase(place)); copy++) place = `${LINKED_FOLDER}-${copy}/${below ?? path}`;
    return this.#put(path, place);
  }

  #bringCitedFolder(folder: string): string | undefined {
    const files = this.source.filesIn(folder);
    if (folder === "" || files.some((path) => this.source.partAt.has(path))) return undefined;
    for (const path of files) this.#bring(path);
    return this.#placeOf(folder);
  }

  #bringFolder(folder: string): void {
    const { plugin, source } = this;
    for (const path of source.filesIn(folder)) {
      const below = pathBelow(plugin.folder, path);
      const { skill, plugin: holder } = source.sources.corpus.place(path);
      const isOthers = skill !== undefined || (holder !== undefined && holder.folder.length > plugin.folder.length);
      const isHidden = below.startsWith(".") && !CLAUDE_EXTRAS.includes(below);
      if (!isOthers && !isHidden && !CONFIGURATION.has(below) && !LOADED.test(below) && !isFixture(folderOf(below)))
        this.#bring(path);
    }
  }

  #isReserved(place: string): boolean {
    return LOADED.test(place) || CONFIGURATION.has(place) || Boolean(this.format.reserved?.test(place));
  }

  #put(path: string, place: string): string {
    this.places.set(path, place);
    for (const at of [place, ...ancestors(place)]) this.#taken.add(foldCase(at));
    return place;
  }

  #reportLost(at: Location, target: string, found: string | undefined): void {
    const { name } = this.plugin.about;
    const isPart =
      found !== undefined && [found, ...this.source.filesIn(found)].some((path) => this.source.partAt.has(path));
    if (isPart)
      this.findings.add("warning", at, "missing-dependency", `${target} is not part of the plugin "${name}".`);
    else
      this.findings.add(
        "warning",
        at,
        "missing-file",
        `${target} is not in the repo, so the plugin "${name}" lacks it.`,
      );
  }
}

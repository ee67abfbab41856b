import { posix } from "node:path";
import { splitTarget, wasMeantAsFile } from "@skillpress/compiler/links";
import type { Citation } from "@skillpress/compiler/markdown";
import { ancestors, baseName, childPath, folderOf, isMarkdown, isWithin, pathBelow } from "@skillpress/compiler/repo";
import { applyFixes } from "@skillpress/model/apply-edits";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { foldCase } from "@skillpress/model/ids";
import type { Entries } from "../archive/entries.ts";
import { LINKED_FOLDER, SKILL_FILE } from "../layout.ts";
import { Retargeter } from "./retarget.ts";
import { PLUGIN_ROOT, type Sources } from "./sources.ts";

const SKILL_VARIABLE = `\${${HOSTS["claude-code"].variables.skill}}/`;

export interface StandAlone {
  /** By path in the skill's folder. */
  files: Entries;
  /** The source paths of the files from outside the folder. */
  broughtIn: string[];
  /** Path in the skill's folder to source path. */
  sourceAt: ReadonlyMap<string, string>;
  diagnostics: Diagnostic[];
}

/** A skill's folder, with its licence and the files that it cites brought in, and its links pointed at them. */
export function standAlone(skill: string, sources: Sources): Promise<StandAlone> {
  return new Gatherer(skill, sources).run();
}

/** In backticks, a path that does not say where it starts may mean a file of the project that the skill is used in. */
export function isLoose({ type, target }: Citation): boolean {
  return type === "path" && !/^@?\.\.[/\\]|^[${]/.test(target);
}

class Gatherer {
  /** Path in the archive to source path. It grows as it is read. */
  readonly #sourceAt = new Map<string, string>();
  readonly #placeOf = new Map<string, string>();
  /** With their case folded, since the archive may be unpacked anywhere. */
  readonly #taken = { files: new Set<string>(), folders: new Set<string>() };
  readonly #broughtIn = new Set<string>();
  readonly #diagnostics: Diagnostic[] = [];
  readonly #folder: string;

  constructor(
    readonly skill: string,
    readonly sources: Sources,
  ) {
    this.#folder = folderOf(skill);
  }

  async run(): Promise<StandAlone> {
    for (const path of this.sources.filesOf(this.skill)) {
      this.#put(path, path === this.skill ? SKILL_FILE : pathBelow(this.#folder, path));
    }
    const files: Entries = new Map();
    for (const [place, path] of this.#sourceAt) {
      const entry = this.sources.entry(path);
      files.set(place, isMarkdown(path) ? { ...entry, content: await this.#mend(path, place) } : entry);
    }
    for (const path of this.sources.licencesFor(this.skill)) {
      if (!this.#isFree(baseName(path))) continue;
      files.set(baseName(path), this.sources.entry(path));
      this.#broughtIn.add(path);
    }
    return { files, broughtIn: [...this.#broughtIn], sourceAt: this.#sourceAt, diagnostics: this.#diagnostics };
  }

  async #mend(path: string, place: string): Promise<Uint8Array> {
    const { lines, citations } = await this.sources.citationsIn(path);
    const retargeter = new Retargeter(lines);
    for (const citation of citations) {
      const mended = this.#follow(citation, path, place);
      if (mended === undefined || retargeter.point(citation, mended)) continue;
      this.#warn(path, citation, "cannot be pointed at the copy in the skill's archives", "Write it without escapes.");
    }
    const { content } = this.sources.entry(path);
    const { edits } = retargeter;
    return edits.length > 0 ? applyFixes(content, [edits]) : content;
  }

  /** Brings in what is cited. Returns the path to write instead, if the one that is there would not lead to it. */
  #follow(citation: Citation, from: string, place: string): string | undefined {
    const { path: written } = splitTarget(citation.target);
    if (written === "") return undefined;
    const found = this.sources.find(from, written);
    if (citation.isOutput && !this.#placeOf.has(found ?? "")) return undefined;
    if (isLoose(citation)) {
      // Mentions in files that are themselves brought in would soon draw in the whole repo.
      if (found && !this.#broughtIn.has(from)) this.#bringInAsWritten(found, written, place);
      return undefined;
    }

    const target = found === undefined ? undefined : (this.#ownFolder(found) ?? this.#bringIn(found));
    if (target === undefined) return this.#reportLost(citation, from, written, found);

    const bases = citation.type === "link" ? [folderOf(place)] : [folderOf(place), ""];
    const leadsThere = bases.some((base) => posix.join(base, written, ".") === posix.join(target, "."));
    const isInPlugin = PLUGIN_ROOT.test(citation.target);
    if (leadsThere && !isInPlugin) return undefined;
    const variable = isInPlugin ? SKILL_VARIABLE : /^[${][^/]*\//.exec(citation.target)?.[0];
    if (variable && citation.type === "path") return variable + target;
    // A command is run from the skill's folder, wherever it is written down.
    const base = citation.type === "path" && citation.doubtful ? "" : folderOf(place);
    return posix.relative(`/${base}`, `/${target}`) || ".";
  }

  /** Where a folder of the skill is in the archive. */
  #ownFolder(path: string): string | undefined {
    const { files } = this.sources;
    const isOwn = path === this.#folder || (isWithin(this.#folder, path) && !files.has(childPath(path, SKILL_FILE)));
    return isOwn && !files.has(path) ? pathBelow(this.#folder, path) : undefined;
  }

  /** Where the file is in the archive. Nothing for a folder, or another skill: hosts would take that for a second one. */
  #bringIn(path: string): string | undefined {
    if (this.#placeOf.has(path) || !this.#canBring(path)) return this.#placeOf.get(path);
    for (let copy = 1; ; copy++) {
      const place = `${LINKED_FOLDER}${copy > 1 ? `-${copy}` : ""}/${path}`;
      if (this.#isFree(place)) return this.#put(path, place);
    }
  }

  /** The text stays, and the file goes where that text leads from the skill's folder. */
  #bringInAsWritten(path: string, written: string, citingPlace: string): void {
    const place = posix.join(written, ".");
    // `README.md` and `.claude/settings.json` are names that every project has.
    if (!place.includes("/") || /^[./]/.test(place) || !this.#canBring(path)) return;
    const isThere = this.#sourceAt.has(posix.join(folderOf(citingPlace), place));
    if (!isThere && this.sources.corpus.place(path).skill !== this.skill && this.#isFree(place)) this.#put(path, place);
  }

  #canBring(path: string): boolean {
    return this.sources.files.has(path) && foldCase(baseName(path)) !== foldCase(SKILL_FILE);
  }

  #isFree(place: string): boolean {
    const { files, folders } = this.#taken;
    const folded = foldCase(place);
    return !folders.has(folded) && ![folded, ...ancestors(folded)].some((path) => files.has(path));
  }

  #put(path: string, place: string): string {
    this.#sourceAt.set(place, path);
    if (!this.#placeOf.has(path)) this.#placeOf.set(path, place);
    this.#taken.files.add(foldCase(place));
    for (const folder of ancestors(foldCase(place))) this.#taken.folders.add(folder);
    if (this.sources.corpus.place(path).skill !== this.skill) this.#broughtIn.add(path);
    return place;
  }

  #reportLost(citation: Citation, from: string, written: string, found: string | undefined): undefined {
    if (found === undefined) {
      if (PLUGIN_ROOT.test(citation.target)) {
        const hint = "Move it into the skill's folder, or link to it so that it is brought in.";
        return void this.#warn(from, citation, "is in the plugin, and the skill's archives lack it", hint);
      }
      if (!wasMeantAsFile(citation, written, from, this.sources.finder)) return;
      const hint =
        "Check the path. If it is right, link to the file from a skill, and see that it is not ignored or excluded.";
      this.#warn(from, citation, "is not in the build, so the skill's archives lack it", hint);
    } else if (this.sources.files.has(found) || this.sources.files.has(childPath(found, SKILL_FILE))) {
      const hint = "Tell users to install both, or move what they share into a file that both link to.";
      this.#warn(from, citation, "is another skill, which is packed on its own and not with this one", hint);
    } else {
      this.#warn(from, citation, "is a folder outside the skill, which its archives lack", "Link to the files in it.");
    }
  }

  #warn(file: string, citation: Citation, fault: string, hint: string): void {
    const message = `${citation.target} ${fault}.`;
    this.#diagnostics.push(diagnostic("warning", { ...citation, file }, { rule: "link/missing-file", message, hint }));
  }
}

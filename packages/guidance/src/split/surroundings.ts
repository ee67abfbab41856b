import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { lookUpAnchor, PathFinder, splitTarget } from "@skillpress/compiler/links";
import type { MarkdownProcessor } from "@skillpress/compiler/markdown";
import { Corpus, diskFileSystem, folderOf, isMarkdown, isWithin, memoryFileSystem } from "@skillpress/compiler/repo";
import { decodeText } from "@skillpress/model/decode";
import { foldCase } from "@skillpress/model/ids";
import { pathInside } from "@skillpress/model/real-path";
import { findRoot } from "@skillpress/rules/engine/find-root";
import { type Document, readDocument } from "./document.ts";
import { REFERENCES } from "./file-names.ts";

/** What a split must know of the files around a SKILL.md. */
export interface Surroundings {
  /** The skill's other Markdown files that name an anchor in it. */
  others: Document[];
  /** In order. The lines of anchors that are named where no link can be mended, such as in another skill. */
  heldLines: { line: number }[];
  /** File names that a new reference must not have, in folded case. */
  takenNames: Set<string>;
  startsAtSkill: (path: string) => boolean;
}

const MAY_CITE = /\.(?:md|markdown|prime|ya?ml|json)$/i;
const SEPARATOR = /[\s()<>[\]"'`,;|，。；（）]+/;

/** Where a skill lies. */
interface Setting {
  own: Corpus;
  repo: Corpus;
  /** The skill's folder in `repo`, and its name. */
  home: string;
  folderName: string;
  /** The names of the files in `references/`. */
  existing: readonly string[];
  /** Whether anything is at a path from the skill's folder. */
  exists: (path: string) => boolean;
  /** Anchors that are known to be named where no link can be mended. */
  heldAnchors?: readonly string[];
}

/** For a skill on disk, in its repo. */
export function readSurroundings(processor: MarkdownProcessor, folder: string, skill: Document): Promise<Surroundings> {
  const own = new Corpus(diskFileSystem(folder));
  const { root } = findRoot([join(folder, skill.path)]);
  const references = join(folder, REFERENCES);
  return findSurroundings(processor, skill, {
    own,
    repo: root === folder ? own : new Corpus(diskFileSystem(root)),
    home: pathInside(root, folder) ?? "",
    folderName: basename(folder),
    existing: statSync(references, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(references) : [],
    exists: (path) => existsSync(join(folder, path)),
  });
}

/** For a skill in memory, whose files are by path from its folder. */
export function surroundingsAmong(
  processor: MarkdownProcessor,
  files: ReadonlyMap<string, Uint8Array>,
  skill: Document,
  heldAnchors: readonly string[],
): Promise<Surroundings> {
  const own = new Corpus(memoryFileSystem(Object.fromEntries(files)));
  const { name } = skill.frontmatter?.data ?? {};
  return findSurroundings(processor, skill, {
    own,
    repo: own,
    home: "",
    folderName: typeof name === "string" ? name : "",
    existing: [...files.keys()]
      .map((path) => path.split("/"))
      .flatMap(([top = "", name]) => (foldCase(top) === REFERENCES && name) || []),
    exists: (path) => own.exists(posix.normalize(path).replace(/\/$/, "")),
    heldAnchors,
  });
}

async function findSurroundings(
  processor: MarkdownProcessor,
  skill: Document,
  { own, repo, home, folderName, existing, exists, heldAnchors = [] }: Setting,
): Promise<Surroundings> {
  const others: Document[] = [];
  for (const path of own.paths()) {
    const bytes = isMarkdown(path) && path !== skill.path && own.realPath(path) === path && own.read(path);
    if (!bytes || !decodeText(bytes).text.includes(`${skill.path}#`)) continue;
    const document = await readDocument(processor, path, bytes, false);
    if ("tree" in document) others.push(document);
  }

  repo.arrange({ include: [], exclude: [] });
  const skillPath = posix.join(home, skill.path);
  const finder = new PathFinder(repo);
  const mendable = new Map([skill, ...others].map((document) => [posix.join(home, document.path), document]));

  const held = [
    ...heldAnchors,
    ...[...skill.lines.text.matchAll(/\shref=["']#([^"']+)/g)].map(([, anchor = ""]) => anchor),
    ...(JSON.stringify(skill.frontmatter?.data ?? {}).match(/(?<="#)[^"\s]+/g) ?? []),
  ];
  for (const path of repo.paths().filter((at) => MAY_CITE.test(at) && repo.realPath(at) === at)) {
    const document = mendable.get(path);
    const text = document ? withoutOwnLinks(document) : decodeText(repo.read(path) ?? new Uint8Array()).text;
    if (!text.includes(`${skill.path}#`)) continue;
    for (const word of text.split(SEPARATOR).filter((found) => found.includes(`${skill.path}#`))) {
      const { path: written, anchor = "" } = splitTarget(word.replace(/[.:]$/, ""));
      const found = finder.find(path, written)?.path;
      const isOurs = found ? repo.realPath(found) === skillPath : written.endsWith(`${folderName}/${skill.path}`);
      if (isOurs) held.push(anchor);
    }
  }

  // A new file must not answer to a name that means another file, or a missing one.
  const mentioned = skill.citations.map(({ target }) => posix.basename(splitTarget(target).path));
  return {
    others,
    heldLines: linesToHold(skill, held),
    takenNames: new Set([...existing, ...mentioned].map(foldCase)),
    startsAtSkill: (path) => {
      if (exists(path)) return true;
      const found = finder.find(skillPath, path);
      // `[text](url)` is a template.
      return found ? found.wrongCase === true && isWithin(home, found.path) : /[./]/.test(path);
    },
  };
}

/** The text without the links that a split mends. */
function withoutOwnLinks({ path, lines: { text }, links }: Document): string {
  let [rest, cursor] = ["", 0];
  for (const { url, start, typed } of links.toSorted((a, b) => a.start - b.start)) {
    if (!/^skill\.md$/i.test(posix.join(folderOf(path), splitTarget(url).path))) continue;
    rest += text.slice(cursor, start);
    cursor = start + typed.length;
  }
  return rest + text.slice(cursor);
}

function linesToHold({ anchors, headings, markers }: Document, held: readonly string[]): { line: number }[] {
  const distinct = new Set(held);
  const lines = [...distinct].flatMap((anchor) => lookUpAnchor(anchors, anchor)?.[0] ?? []);
  // `#example-2` is the third "Example" only while the first two are there.
  const stem = (slug: string): string => slug.replace(/-\d+$/, "");
  const numbered = new Set([...distinct].filter((anchor) => stem(anchor) !== anchor).map(stem));
  return [
    ...lines,
    ...headings.filter(({ slug }) => numbered.has(stem(slug))).map(({ line }) => line),
    ...markers.filter(({ anchor }) => distinct.has(anchor)).map(({ line }) => line),
  ]
    .sort((a, b) => a - b)
    .map((line) => ({ line }));
}

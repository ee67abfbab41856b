import { posix } from "node:path";
import { isRecord, once } from "@skillpress/model/collections";
import { FileReport } from "@skillpress/model/diagnostic";
import { Lines } from "@skillpress/model/markdown/lines";
import { asDestination } from "@skillpress/model/markdown/links";
import type { Corpus } from "../discover/corpus.ts";
import { baseName, folderOf, isMarkdown, withoutExtension } from "../discover/paths.ts";
import type { Graph } from "../link/graph.ts";
import { readFrontmatter } from "../parse/frontmatter.ts";
import type { Sources } from "../passes/built-in-pass.ts";
import { isOutput } from "./arrange.ts";
import { firstHeading } from "./markdown.ts";
import { BodyMover } from "./move-body.ts";

/** A file or an atom in a template's list: its frontmatter's keys, and these. */
export interface Item extends Record<string, unknown> {
  path: string;
  /** From the file being made. */
  link: string;
  title: unknown;
  description: unknown;
  body: string;
}

/** Gives files as they are once rendered. */
export interface Reader {
  sources: Sources;
  textOf(path: string): string;
  openingOf(path: string): string;
  frontmatterOf(path: string): Record<string, unknown>;
}

/** Makes the items for one file's template, with links that work from that file. */
export class Items {
  readonly #movedBody = once((path: string) =>
    isMarkdown(path) ? this.#mover.move(bodyOf(this.reader.textOf(path)), path) : this.reader.textOf(path),
  );
  readonly #mover: BodyMover;

  constructor(
    readonly reader: Reader,
    readonly target: string,
  ) {
    this.#mover = new BodyMover(target, reader.sources);
  }

  ofFiles(paths: readonly string[]): Item[] {
    return withSameKeys(paths.map((path) => this.#item(path)));
  }

  /** Not sections, since a file is cut into those only for a build. */
  ofAtoms({ nodes }: Graph): Item[] {
    const isListed = (path: string): boolean => path !== this.target && !isOutput(this.reader.sources, path);
    const whole = nodes.filter(({ role, file }) => role !== "section" && isListed(file.unit.path));
    return withSameKeys(
      whole.map(({ id, kind, role, file: { unit }, draft: { name, declared, lines } }) => {
        const item = Object.assign(this.#item(unit.path), { id, kind, role, name, tags: [...declared.tags] });
        item.description ??= declared.description ?? null;
        if (isMarkdown(unit.path)) return item;
        // One `.prime` file may hold many.
        const body = new Lines(this.reader.textOf(unit.path)).slice(lines);
        return Object.defineProperties(item, { title: { value: name }, body: { value: body } });
      }),
    );
  }

  /** The body is read only if it is asked for, since it may list this file in turn. */
  #item(path: string): Item {
    const { reader, target } = this;
    const { corpus, processor } = reader.sources;
    const frontmatter = withNumbers(reader.frontmatterOf(path));
    const place = placeOf(path, corpus);
    const name = frontmatter.name ?? place.slug;
    const moved = this.#movedBody;
    return {
      ...frontmatter,
      ...place,
      frontmatter,
      name,
      description: frontmatter.description ?? null,
      link: asDestination(posix.relative(`/${folderOf(target)}`, `/${path}`)),
      get title() {
        const given = frontmatter.title ?? frontmatter.name;
        if (given !== undefined || !isMarkdown(path)) return given ?? name;
        const headingOf = (text: string): string | undefined => firstHeading(bodyOf(text), processor);
        return headingOf(reader.openingOf(path)) ?? headingOf(reader.textOf(path)) ?? name;
      },
      get body() {
        return moved(path);
      },
    };
  }
}

/** What a path alone says. A skill's slug is its folder's name. */
export function placeOf(
  path: string,
  corpus: Corpus,
): { path: string; folder: string; slug: string; plugin: string | null } {
  const { skill, plugin } = corpus.place(path);
  const folder = folderOf(path);
  const slug = (skill === path && baseName(folder)) || withoutExtension(baseName(path));
  return { path, folder, slug, plugin: plugin?.name ?? null };
}

/** A key that only some have is empty in the rest. One that none has stays unknown, as a misspelt one should. */
function withSameKeys(items: Item[]): Item[] {
  const keys = new Set(items.flatMap(Object.keys));
  keys.delete("__proto__");
  for (const item of items) for (const key of keys) if (!Object.hasOwn(item, key)) item[key] = null;
  return items;
}

/** A copy in which numerals are numbers, unless that would change how one is printed, as it would `1.10`. */
export function withNumbers(data: Record<string, unknown>): Record<string, unknown> {
  const convert = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(convert);
    if (isRecord(value)) return withNumbers(value);
    return typeof value === "string" && /\d$/.test(value) && String(Number(value)) === value ? Number(value) : value;
  };
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, convert(value)]));
}

function read(lines: Lines): ReturnType<typeof readFrontmatter> {
  // What is wrong with it is reported where the file is compiled or checked.
  return readFrontmatter(lines, { expected: false, severity: "note", consequence: "" }, new FileReport(""));
}

export function frontmatterOf(text: string): Record<string, unknown> {
  const found = read(new Lines(text));
  return typeof found === "object" ? found.data : {};
}

function bodyOf(text: string): string {
  const lines = new Lines(text);
  const found = read(lines);
  const start = typeof found === "object" ? lines.offset(found.range.lines[1] + 1) : 0;
  return text
    .slice(start)
    .replace(/^\s*\n/, "")
    .trimEnd();
}

import { posix } from "node:path";
import { isRecord, once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { cutFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { shortlist } from "@skillpress/model/shortlist";
import { childPath, folderOf, isMarkdown, isWithin, pathBelow } from "../discover/paths.ts";
import type { Graph } from "../link/graph.ts";
import type { SourceEdit } from "../lower/unit.ts";
import { isInternal, isTrue } from "../lower/values.ts";
import type { Sources } from "../passes/built-in-pass.ts";
import { isOutput } from "./arrange.ts";
import { INVALID, TemplateFault, unknownName } from "./fault.ts";
import { helpersOf, LIST_FILTERS } from "./filters.ts";
import { frontmatterOf, Items, placeOf, type Reader, withNumbers } from "./items.ts";
import { shiftHeadings } from "./markdown.ts";
import { type Rendered, Rendering, type TemplateText } from "./rendering.ts";
import { printed } from "./text-buffer.ts";
import { toEdits } from "./to-edits.ts";

const TAG = /\{[{%]/;

export interface RenderedFile {
  text: string;
  /** From the template to the text. */
  edits: SourceEdit[];
  faults: Diagnostic[];
}

/** A repo's templates, as one host sees them. Each is rendered once, when it is first asked for. */
export class Templates implements Reader {
  readonly #rendered = new Map<string, RenderedFile | undefined>();
  readonly #matches = once((patterns: string) => {
    const matcher = patternMatcher(patterns);
    return this.sources.paths.filter((path) => matcher.ignores(path) && !isOutput(this.sources, path));
  });
  readonly #underWay = new Set<string>();

  constructor(
    readonly sources: Sources,
    readonly host = sources.settings.host,
  ) {}

  /** What went wrong in the sources that have been rendered so far. */
  get faults(): Diagnostic[] {
    return [...this.#rendered.values()].flatMap((rendered) => rendered?.faults ?? []);
  }

  /** Nothing unless the file is a template. A pattern may match an image, which is none. */
  readonly renderSource = once((path: string): RenderedFile | undefined => {
    const template = this.#templateOf(path);
    if (!template) return undefined;
    const { text, pieces, faults } = this.#render(template, path);
    return { text, edits: toEdits(template.text, pieces), faults };
  }, this.#rendered);

  /** Renders any file, for a place in the repo. Nothing if there is no such file. */
  renderOutput(path: string, target: string, graph: Graph): Omit<Rendered, "pieces"> | undefined {
    const bytes = this.sources.corpus.readAsWritten(path);
    if (!bytes) return undefined;
    const { text, fault } = decodeText(bytes);
    if (!fault) return this.#render({ path, text }, target, { graph, key: `output ${target}` });
    const finding = { rule: INVALID, message: `The template is not UTF-8: ${fault.cause}.`, hint: "Save it as UTF-8." };
    return { text, faults: [diagnostic("error", { ...fault, file: path }, finding)] };
  }

  textOf(path: string): string {
    return (
      this.renderSource(path)?.text ?? decodeText(this.sources.corpus.readAsWritten(path) ?? new Uint8Array()).text
    );
  }

  /** Of a template, only the frontmatter is rendered, so that two files can list each other. */
  readonly frontmatterOf = once((path: string): Record<string, unknown> => {
    if (!isMarkdown(path)) return {};
    const template = this.#templateOf(path);
    if (!template || template.text.startsWith("{")) return frontmatterOf(this.textOf(path));
    const end = cutFrontmatter(template.text)?.end;
    if (end === undefined) return frontmatterOf(template.text);
    return frontmatterOf(
      this.#render({ ...template, text: `${template.text.slice(0, end)}---\n` }, path, { key: `head ${path}` }).text,
    );
  });

  /** The lines above a template's first tag, which can be had without rendering it. */
  openingOf(path: string): string {
    const text = this.#templateOf(path)?.text ?? "";
    return text.slice(0, text.lastIndexOf("\n", text.search(TAG)) + 1);
  }

  /** Whether a file, or the SKILL.md of its skill, is a template that gives nothing for this host. */
  isForOtherHosts(path: string): boolean {
    const { skill } = this.sources.corpus.place(path);
    if (skill && skill !== path && this.isForOtherHosts(skill)) return true;
    if (!this.#templateOf(path)?.text.trimStart().startsWith("{%") || this.#underWay.has(path)) return false;
    return this.textOf(path).trim() === "";
  }

  #templateOf(path: string): TemplateText | undefined {
    const { corpus } = this.sources;
    const written = corpus.templates.get(path);
    const bytes = written === undefined ? undefined : corpus.readAsWritten(path);
    const decoded = bytes && decodeText(bytes);
    return written && decoded && !decoded.fault ? { path: written, text: decoded.text } : undefined;
  }

  #render(
    template: TemplateText,
    target: string,
    { graph, key = target }: { graph?: Graph; key?: string } = {},
  ): Rendered {
    const { text } = template;
    if (!TAG.test(text)) return { text, pieces: [{ start: 0, end: text.length, text }], faults: [] };
    if (this.#underWay.has(key)) {
      const hint = "Let only one of them use the other's body, or give each a title in its frontmatter.";
      throw new TemplateFault(`This needs the text of ${template.path}, which needs the text of this file.`, hint);
    }
    const { settings, passes, processor } = this.sources;
    const { variables = {}, hosts = {} } = settings.templates ?? {};
    const items = new Items(this, target);
    this.#underWay.add(key);
    try {
      return new Rendering({
        host: this.host,
        target,
        variables: {
          host: this.host,
          pack: { license: null, ...structuredClone(settings.pack) },
          file: placeOf(target, this.sources.corpus),
          ...(graph && { atoms: items.ofAtoms(graph) }),
          ...withNumbers({ ...variables, ...hosts[this.host] }),
        },
        filters: {
          ...LIST_FILTERS,
          files: (...patterns: unknown[]) => items.ofFiles(this.#select(patterns.flat(), target)),
          headings: (markdown: unknown, level: unknown) => shiftHeadings(printed(markdown), level, processor),
          ...helpersOf(passes),
        },
        findPartial: (name, from) => this.#findPartial(name, from),
        hostsWith: (name) => Object.keys(hosts).filter((host) => Object.hasOwn(hosts[host] ?? {}, name)),
      }).run(template);
    } finally {
      this.#underWay.delete(key);
    }
  }

  /** The files that patterns match, but for drafts and what is generated. `./` starts at the file being made. */
  #select(typed: unknown[], target: string): string[] {
    if (typed.some(isRecord)) throw new TemplateFault("files takes patterns.", 'Write "skills/*/SKILL.md" | files.');
    const { corpus } = this.sources;
    const folder = folderOf(target).replace(/[\\*?[\]]/g, "\\$&");
    const patterns = typed.map((pattern) =>
      printed(pattern).replace(/^(!?)(\.\.?\/.*)/s, (_, not, path) => not + posix.join("/", folder, path)),
    );
    const matches = this.#matches(patterns.join("\n"));
    if (matches.length === 0) {
      const hint = "Patterns are in .gitignore style, from the root. Start one with ./ for this file's folder.";
      throw new TemplateFault(`No file matches ${patterns.join(", ")}.`, hint);
    }
    const own = corpus.place(target).skill;
    const isDraft = (skill: string | undefined): boolean =>
      skill !== undefined &&
      skill !== own &&
      (isTrue(this.frontmatterOf(skill).draft as string) || isInternal(this.frontmatterOf(skill)));
    return matches.filter(
      (path) => path !== target && !isDraft(corpus.place(path).skill) && !this.isForOtherHosts(path),
    );
  }

  /** Only the corpus is asked, and it holds nothing that is ignored, secret or outside the root. */
  #findPartial(name: string, from: string): TemplateText {
    const { corpus, settings } = this.sources;
    const home = settings.templates?.partials ?? "";
    const folders = /^\.\.?\//.test(name) ? [folderOf(from)] : [home, ""];
    const stems = folders.map((folder) => posix.normalize(childPath(folder, name)));
    for (const path of stems.flatMap((stem) => [stem, `${stem}.md`, `${stem}.liquid`])) {
      const bytes = corpus.readAsWritten(path);
      if (!bytes) continue;
      const { text, fault } = decodeText(bytes);
      if (fault) throw new TemplateFault(`The partial ${path} is not UTF-8: ${fault.cause}.`, "Save it as UTF-8.");
      return { path: corpus.templates.get(path) ?? path, text };
    }
    const advice = "A partial is a file of the repo: in the folder of partials, from the root, or from ./ here.";
    throw unknownName("partial", name, shortlist(name, this.#partialNames(name.endsWith(".md"))), advice);
  }

  readonly #partialNames = once((withEnding: boolean): string[] => {
    const { corpus, settings } = this.sources;
    const home = settings.templates?.partials ?? "";
    const known = corpus.leftOut().flatMap(({ path }) => (home && isWithin(home, path) ? pathBelow(home, path) : []));
    return (withEnding ? known : known.map((path) => path.replace(/\.md$/, ""))).sort();
  });
}

import { isRecord, once } from "@skillpress/model/collections";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { oneLine } from "@skillpress/model/text";
import {
  Context,
  type Emitter,
  type FilterImplOptions,
  Liquid,
  Parser,
  type Template,
  type Token,
  TypeGuards,
  toValue,
  toValueSync,
  Value,
} from "liquidjs";
import { isMarkdown } from "../discover/paths.ts";
import { LIMITS } from "../limits.ts";
import { describeFault, type KnownNames, TemplateFault, tooLarge, UNKNOWN_NAME } from "./fault.ts";
import { hostTag } from "./host-tag.ts";
import { TextBuffer } from "./text-buffer.ts";
import type { Piece } from "./to-edits.ts";
import { isInTableRow, marginsOf, readTokens } from "./tokens.ts";

const { isHTMLToken: isText, isOutputToken: isOutput, isTagToken: isTag } = TypeGuards;

export interface TemplateText {
  path: string;
  text: string;
}

/** All that a template can reach. The engine has no file system. */
export interface Surroundings {
  host: string;
  /** The file that is being made. */
  target: string;
  variables: Record<string, unknown>;
  filters: Record<string, FilterImplOptions>;
  /** Throws if there is none such. */
  findPartial(name: string, from: string): TemplateText;
  hostsWith: KnownNames["hostsWith"];
}

export interface Rendered {
  text: string;
  pieces: Piece[];
  faults: Diagnostic[];
}

const OPTIONS = {
  strictVariables: true,
  strictFilters: true,
  ownPropertyOnly: true,
  templates: {},
  locale: "en-US",
  renderLimit: 1000 * LIMITS.templateSeconds,
  memoryLimit: 5 * LIMITS.markdownBytes,
};
/** They would let the clock, the time zone or chance into a build. */
const UNSTEADY_FILTER = /^(?:date|sample$)/;
/** They give only what the nodes inside them do. */
const BLOCK_TAGS = new Set(["if", "unless", "case", "for", "host"]);

/** One run of the engine over one template, which notes where each piece of the result came from. */
export class Rendering {
  readonly #liquid: Liquid;
  readonly #parser: Parser;
  readonly #pieces: Piece[] = [];
  readonly #faults = new Map<string, Diagnostic>();
  readonly #output = new TextBuffer();
  #depth = 0;
  #hasStopped = false;

  constructor(readonly surroundings: Surroundings) {
    const liquid = new Liquid({ ...OPTIONS, globals: surroundings.variables, outputEscape: refuseMapping });
    for (const name of Object.keys(liquid.filters)) if (UNSTEADY_FILTER.test(name)) liquid.unregisterFilter(name);
    for (const [name, filter] of Object.entries(surroundings.filters)) liquid.registerFilter(name, filter);
    for (const name of ["layout", "block"]) delete liquid.tags[name];
    liquid.registerTag("host", hostTag(surroundings.host));
    const parsePartial = once((from: string) =>
      once((name: string) => this.#parse(surroundings.findPartial(name, from))),
    );
    // biome-ignore lint/correctness/useYield: the engine asks for a generator, since its own would read a disk.
    liquid._parsePartialFile = function* (name, _, from = "") {
      return parsePartial(from)(String(name));
    };
    this.#liquid = liquid;

    this.#parser = new Parser(liquid);
    const parseToken = this.#parser.parseToken.bind(this.#parser);
    this.#parser.parseToken = (token, rest) => this.#follow(parseToken(token, rest));
  }

  run(source: TemplateText): Rendered {
    const liquid = this.#liquid;
    const context = new Context({}, liquid.options, { sync: true }, { liquid });
    try {
      toValueSync(liquid.renderer.renderTemplates(this.#parse(source), context, this.#output));
    } catch (error) {
      this.#report(error, { file: source.path, input: source.text, begin: 0 }, context);
    }
    const faults = [...this.#faults.values()];
    // Half a file would bring findings of its own.
    if (this.#hasStopped)
      return { text: source.text, pieces: [{ start: 0, end: source.text.length, text: source.text }], faults };
    return { text: this.#output.buffer, pieces: this.#pieces, faults };
  }

  #parse({ path, text }: TemplateText): Template[] {
    return this.#parser.parseTokens(readTokens(text, path, this.#liquid));
  }

  /** Has a node of the template run through `#render`. */
  #follow<Node extends Template>(node: Node): Node {
    // The engine has one switch for this and for `if`, where a misspelt name must not pass for false.
    for (const value of node.arguments?.() ?? []) {
      if (!(value instanceof Value) || value.filters[0]?.name !== "default") continue;
      const evaluate = value.value.bind(value);
      value.value = (context) => evaluate(context, true);
    }
    const render = node.render.bind(node);
    node.render = (context, emitter) => this.#render(node.token, render, context, emitter);
    return node;
  }

  *#render(
    token: Token,
    render: Template["render"],
    context: Context,
    emitter: Emitter,
  ): Generator<unknown, void, unknown> {
    if (this.#hasStopped) return;
    const isPartial = isTag(token) && (token.name === "render" || token.name === "include");
    const isBlock = isTag(token) && BLOCK_TAGS.has(token.name);
    try {
      if (++this.#depth > LIMITS.nesting) {
        throw new TemplateFault(
          `Blocks and partials nest more than ${LIMITS.nesting} deep here.`,
          "Look for a partial that renders itself.",
        );
      }
      if (isText(token)) this.#writeText(token.begin + token.trimLeft, token.getContent(), token, emitter);
      else if (isBlock) yield render(context, emitter);
      else {
        const own = new TextBuffer();
        own.write(yield render(context, own));
        const text = isPartial ? fitPartial(own.buffer, token) : this.#fitValue(own.buffer, token);
        this.#write({ start: token.begin, end: token.end, text }, emitter);
      }
    } catch (error) {
      this.#report(error, token, context);
      if (!this.#hasStopped) this.#write({ start: token.begin, end: token.end, text: "unknown" }, emitter);
    }
    this.#depth--;
  }

  /** Where tags have left two blank lines side by side, one goes. */
  #writeText(start: number, text: string, { input, begin }: Token, emitter: Emitter): void {
    const isSpare =
      start > begin &&
      input[start - 1] === "\n" &&
      text[0] === "\n" &&
      emitter instanceof TextBuffer &&
      emitter.endsInBlankLine;
    const kept = isSpare ? text.slice(1) : text;
    this.#write({ start: isSpare ? start + 1 : start, end: start + text.length, text: kept }, emitter);
  }

  #fitValue(text: string, token: Token): string {
    const wouldBreakRow = /[|\n]/.test(text) && isMarkdown(this.surroundings.target) && isInTableRow(token);
    return wouldBreakRow ? oneLine(text).replace(/\\.|\|/g, (found) => (found === "|" ? "\\|" : found)) : text;
  }

  #write(piece: Piece, emitter: Emitter): void {
    if (piece.text === "") return;
    if (emitter.buffer.length + piece.text.length > LIMITS.markdownBytes) throw tooLarge();
    emitter.write(piece.text);
    if (emitter === this.#output) this.#pieces.push(piece);
  }

  #report(error: unknown, token: Pick<Token, "file" | "input" | "begin">, context: Context): void {
    if (this.#hasStopped) return;
    const fault = describeFault(error, token, {
      tags: Object.keys(this.#liquid.tags),
      filters: Object.keys(this.#liquid.filters),
      keysAt: (path) => keysOf(path.length > 0 ? context.getSync(path) : context.getAll()),
      hostsWith: this.surroundings.hostsWith,
    });
    this.#faults.set(JSON.stringify(fault), fault);
    // Nothing depends on a value that was only to be printed, so the names after it can be checked too.
    this.#hasStopped = !isOutput(token) || fault.rule !== UNKNOWN_NAME;
  }
}

function keysOf(value: unknown): string[] {
  return isRecord(value) ? Object.keys(value).sort() : [];
}

function refuseMapping(value: unknown): string {
  if (![toValue(value)].flat().some(isRecord)) return value as string;
  throw new TemplateFault(
    "This is a mapping, which cannot be printed.",
    "Name one of its keys, or add a filter: list, table or json.",
  );
}

/** A partial that is alone on its line gives whole lines, indented as its tag is. Within a line, it does not end that. */
function fitPartial(text: string, token: Token): string {
  const margins = isTag(token) && token.trimRight ? undefined : marginsOf(token);
  const inline = text.replace(/\n$/, "");
  return margins && text ? `${inline.replace(/^(?=.)/gm, margins.before)}\n` : inline;
}

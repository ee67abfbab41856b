import { positionAt } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { errorMessage } from "@skillpress/model/error";
import { didYouMean } from "@skillpress/model/suggest";
import { formatNumber, listWords, oneLine, truncate } from "@skillpress/model/text";
import { LiquidError, type Token } from "liquidjs";
import { LIMITS } from "../limits.ts";

export const UNKNOWN_NAME = "template/unknown-name";
export const INVALID = "template/invalid";

const AS_TEXT = "To keep {{ or {% as text, put it between {% raw %} and {% endraw %}.";
const MOST_NAMES_LISTED = 20;

/** Thrown by our own tags and filters, which do not know where they were called. */
export class TemplateFault extends Error {
  constructor(
    message: string,
    readonly hint: string,
    readonly rule = INVALID,
  ) {
    super(message);
  }
}

export function unknownName(what: string, name: string, known: readonly string[], advice = ""): TemplateFault {
  const isFew = known.length > 0 && known.length <= MOST_NAMES_LISTED;
  const choices = isFew ? `Choose from ${listWords(known, "and")}.` : "";
  const hint = didYouMean(name, known) ?? `${choices} ${advice}`.trim();
  return new TemplateFault(`There is no ${what} "${oneLine(name)}".`, hint, UNKNOWN_NAME);
}

export function tooLarge(): TemplateFault {
  return new TemplateFault(
    `The template takes over ${LIMITS.templateSeconds} seconds, or makes over ${formatNumber(LIMITS.markdownBytes)} characters.`,
    "Look for a loop that runs too often, or list fewer files.",
  );
}

/** What a template could have meant. */
export interface KnownNames {
  tags: string[];
  filters: string[];
  /** The names in reach, or the keys of the value that `path` leads to. */
  keysAt(path: string[]): string[];
  /** The hosts for which the configuration sets a variable. */
  hostsWith(variable: string): string[];
}

/** An error of the engine's or ours, in our words, at the token that caused it. */
export function describeFault(
  error: unknown,
  around: Pick<Token, "file" | "input" | "begin">,
  known: KnownNames,
): Diagnostic {
  const { token, originalError } = LiquidError.is(error) ? error : { token: undefined, originalError: undefined };
  // A filter's argument, such as the key to group by, is parsed apart from its file.
  const { input, begin } = token && (token.file || token.input === around.input) ? token : around;
  const file = token?.file ?? around.file ?? "";
  const { rule, message, hint } = toFault(originalError ?? error, known);
  return diagnostic("error", { file, ...positionAt(input, begin) }, { rule, message, hint });
}

function toFault(error: unknown, known: KnownNames): TemplateFault {
  if (error instanceof TemplateFault) return error;
  const message = errorMessage(error).replace(/(?:, file:.*)?, line:\d+, col:\d+$/s, "");
  const [, variable] = /^undefined variable: (.*)/s.exec(message) ?? [];
  if (variable !== undefined) return unknownVariable(variable, known);
  const [, filter] = /^undefined filter: (.*)/s.exec(message) ?? [];
  if (filter !== undefined) return unknownName("filter", filter, known.filters, "A plugin can add it as a helper.");
  const [, tag] = /^tag "(.*)" not found/s.exec(message) ?? [];
  if (tag !== undefined && /^(?:end|els|when$)/.test(tag)) {
    return new TemplateFault(
      `{% ${tag} %} does not belong to the block that is open here.`,
      "Check the tags above it.",
    );
  }
  if (tag !== undefined) return unknownName("tag", tag, known.tags, AS_TEXT);
  if (message.endsWith("limit exceeded")) return tooLarge();
  return new TemplateFault(`The template cannot be rendered: ${truncate(oneLine(message), 200)}.`, AS_TEXT);
}

function unknownVariable(variable: string, known: KnownNames): TemplateFault {
  const path = variable.split(".");
  const name = path.pop() as string;
  const keys = known.keysAt(path);
  if (path.length > 0) return unknownName("key", name, keys, "If it may be missing, add | default.");
  const hosts = known.hostsWith(name);
  if (hosts.length > 0) {
    const hint = "Give it a value for the other hosts under templates.variables in skillpress.yaml.";
    return new TemplateFault(`The variable "${name}" is set only for ${listWords(hosts, "and")}.`, hint, UNKNOWN_NAME);
  }
  const advice =
    name === "atoms"
      ? 'Only the template of an output has atoms. Here, list files: "skills/*/SKILL.md" | files.'
      : `Set it under templates.variables in skillpress.yaml. ${AS_TEXT}`;
  return unknownName("variable", name, keys, advice);
}

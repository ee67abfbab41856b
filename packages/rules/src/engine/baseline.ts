import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { realRoot } from "@skillpress/compiler/repo";
import { groupBy, isRecord } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import type { Diagnostic } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import { refuseNewerFormat } from "@skillpress/model/formats/manifest";
import { pathInside, realFuturePath } from "@skillpress/model/real-path";
import { replaceFile } from "@skillpress/model/replace-file";
import { compareText } from "@skillpress/model/text";
import type { CheckOptions } from "../options.ts";

/** An accepted finding. It has no line, so that it survives edits around it. */
export type Accepted = Pick<Diagnostic, "file" | "rule" | "message">;

const FORMAT = 1;
const DEFAULT_FILE = "skillpress-baseline.json";

function refusal(code: string, message: string, hint: string): SkillpressError {
  return new SkillpressError(code, message, { hint, exitCode: 2 });
}

/** The baseline's path, if one is in use. */
export function findBaseline(options: CheckOptions, configured: string | undefined): string | undefined {
  if (options.baseline) return resolve(options.baseline);
  if (options.files) return undefined;
  const root = realRoot(options.root ?? ".");
  const path = realFuturePath(join(root, configured ?? DEFAULT_FILE));
  if (pathInside(root, path) === undefined) {
    throw refusal(
      "invalid-baseline",
      `The baseline ${path} is outside the root.`,
      "Keep it in the repo, or pass --baseline.",
    );
  }
  return configured || options.updateBaseline || existsSync(path) ? path : undefined;
}

export function readBaseline(path: string, mayBeNew: boolean): Accepted[] {
  if (!existsSync(path)) {
    if (mayBeNew) return [];
    throw refusal(
      "baseline-not-found",
      `There is no baseline at ${path}.`,
      "Create it with `check --update-baseline`.",
    );
  }
  const { text } = decodeText(readFileSync(path));
  if (text.trim() === "") return [];
  const { format, findings } = parseObject(text);
  if (typeof format === "number") refuseNewerFormat(path, format, FORMAT);
  if (format === FORMAT && Array.isArray(findings) && findings.every(isAccepted)) return findings;
  const hint = "If it was one, restore it, or delete it and run `check --update-baseline`.";
  throw refusal("invalid-baseline", `${path} is not a baseline.`, hint);
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return { ...JSON.parse(text) };
  } catch {
    return {};
  }
}

function isAccepted(entry: unknown): entry is Accepted {
  return isRecord(entry) && [entry.file, entry.rule, entry.message].every((field) => typeof field === "string");
}

/** One finding to a line, so that changes merge and review well. */
export function writeBaseline(path: string, accepted: readonly Accepted[]): void {
  const lines = accepted.map(({ file, rule, message }) => `\n    ${JSON.stringify({ file, rule, message })}`);
  const text = `{\n  "format": ${FORMAT},\n  "findings": [${lines.sort(compareText).join(",")}\n  ]\n}\n`;
  replaceFile(path, Buffer.from(text));
}

/**
 * What a message quotes tells one fault from another, while its wording may change with a release. One that quotes
 * nothing counts without its figures, which are sizes and line numbers.
 */
function identity({ file, rule, message }: Accepted): string {
  const quoted = message.toLowerCase().match(/"[^"]*"|`[^`]*`/g);
  return JSON.stringify([file, rule, quoted ?? message.replace(/(?<=[\s:(])\d[\d,.]*\b/g, "")]);
}

/** Each entry excuses one finding. `stale` counts the entries that excuse none. */
export function applyBaseline<Found extends Accepted>(
  diagnostics: readonly Found[],
  accepted: readonly Accepted[],
): { fresh: Found[]; stale: number } {
  const unused = groupBy(accepted, identity);
  const fresh = diagnostics.filter((found) => !unused.get(identity(found))?.pop());
  return { fresh, stale: accepted.length - (diagnostics.length - fresh.length) };
}

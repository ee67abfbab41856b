import { createHash } from "node:crypto";
import type { Diagnostic, Location } from "@skillpress/model/diagnostic";
import type { Rule } from "@skillpress/rules/rule";
import type { LineAt } from "./source-lines.ts";

const LINK_OR_CODE = /^(?:!?\[[^\]]*\]\([^)]*\)|`[^`]+`)/;
const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

/** A SARIF 2.1.0 log, which describes those of `rules` that found something. `version` is Skillpress's own. */
export function formatSarif(
  diagnostics: readonly Diagnostic[],
  rules: readonly Rule[],
  version?: string,
  lineAt: LineAt = () => undefined,
): object {
  const fingerprintOf = fingerprinter(lineAt);
  const raised = new Set(diagnostics.map(({ rule }) => rule));
  const described = rules.filter(({ id }) => raised.has(id));
  const indexes = new Map(described.map(({ id }, index) => [id, index]));
  return {
    $schema: SCHEMA,
    version: "2.1.0",
    runs: [
      {
        tool: { driver: { name: "skillpress", ...(version && { version }), rules: described.map(descriptor) } },
        columnKind: "utf16CodeUnits",
        results: diagnostics.map((found) => ({
          ...result(found, indexes.get(found.rule), lineAt),
          partialFingerprints: { "findingHash/v1": fingerprintOf(found) },
        })),
      },
    ],
  };
}

function descriptor({ id, severity, summary, explanation }: Rule): object {
  const help = `${explanation}\n\nFor examples, run \`skillpress check --explain ${id}\`.`;
  return {
    id,
    shortDescription: message(summary),
    fullDescription: message(explanation.split("\n\n", 1).join("")),
    help: { ...message(help), markdown: withoutPlaceholders(help) },
    defaultConfiguration: { level: severity },
    properties: { tags: id.split("/", 1) },
  };
}

function result(found: Diagnostic, ruleIndex: number | undefined, lineAt: LineAt): object {
  const related = found.related?.map((other, index) => ({
    id: index + 1,
    ...location(other, lineAt),
    message: message(other.message),
  }));
  return {
    ruleId: found.rule,
    ...(ruleIndex !== undefined && { ruleIndex }),
    level: found.severity,
    message: message(found.hint ? `${found.message} ${found.hint}` : found.message),
    locations: [location(found, lineAt)],
    ...(related && { relatedLocations: related }),
  };
}

/** A finding has only a start. It is taken to cover the link or code span there, or else the rest of the line. */
function markedText(place: Location, lineAt: LineAt): string {
  const rest = (lineAt(place) ?? "").slice(place.column - 1);
  return LINK_OR_CODE.exec(rest)?.[0] ?? rest.trimEnd();
}

/** Line numbers and messages, which hold counts, are left out so that edits elsewhere keep a finding's identity. */
function fingerprinter(lineAt: LineAt): (found: Diagnostic) => string {
  const counts = new Map<string, number>();
  return (found) => {
    const identity = JSON.stringify([found.rule, found.file, markedText(found, lineAt)]);
    const hash = createHash("sha256").update(identity).digest("hex").slice(0, 32);
    const count = (counts.get(hash) ?? 0) + 1;
    counts.set(hash, count);
    return `${hash}:${count}`;
  };
}

function location(place: Location, lineAt: LineAt): object {
  const { file, line, column } = place;
  // The round trip replaces lone surrogates, which have no percent-encoding.
  const uri = Buffer.from(file).toString().split("/").map(encodeURIComponent).join("/");
  return {
    physicalLocation: {
      artifactLocation: { uri, uriBaseId: "%SRCROOT%" },
      region: {
        startLine: line,
        startColumn: column,
        endLine: line,
        endColumn: column + markedText(place, lineAt).length,
      },
    },
  };
}

/** Even in plain text, SARIF takes `[text](target)` for a link. */
function message(text: string): { text: string } {
  return { text: withoutPlaceholders(text.includes("](") ? text.replace(/[\\[\]]/g, "\\$&") : text) };
}

/** SARIF takes `{0}` for a placeholder, so literal braces are doubled. */
function withoutPlaceholders(text: string): string {
  return text.replace(/[{}]/g, "$&$&");
}

import { type SchemaDraft, Validator } from "@cfworker/json-schema";
import { readJsonFile, readYamlFile } from "@skillpress/compiler/config";
import type { YamlMapping } from "@skillpress/compiler/markdown";
import { CONFIG_FILES } from "@skillpress/compiler/repo";
import { isRecord, oncePerObject } from "@skillpress/model/collections";
import { FILE_START, type Position } from "@skillpress/model/diagnostic";
import { errorMessage } from "@skillpress/model/error";
import { resolveManifestPath } from "@skillpress/model/hosts/manifests";
import picomatch from "picomatch";
import type { CheckedFile, Repo } from "../repo.ts";
import type { Report } from "../rule.ts";
import { findSchemaFaults } from "./meta-schema.ts";
import { findMismatches } from "./mismatches.ts";
import { withNumbers } from "./with-numbers.ts";

/** What came of one entry under `schemas`: what is wrong with it, and with the files that it covers. */
interface Outcome {
  faults: Report[];
  mismatches: Report[];
}

interface LocatedSchema {
  schema: Record<string, unknown>;
  file: string;
  locate(path: string[]): Position;
}

export const schemasOf = oncePerObject((repo: Repo): Outcome[] => {
  const file = CONFIG_FILES.find((path) => repo.corpus.read(path));
  const config = file && readYamlFile(repo.corpus.read(file) as Uint8Array);
  if (!config || "cause" in config || !isRecord(config.data.schemas)) return [];
  return Object.entries(withNumbers(config).schemas as object).map(([glob, given]) => {
    const entry = { file, at: config.locateKey("schemas", glob) };
    const located = isRecord(given)
      ? { schema: given, file, locate: (path: string[]) => config.locateKey("schemas", glob, ...path) }
      : readSchemaFile(String(given), repo, entry);
    if (!("schema" in located)) return { faults: [located], mismatches: [] };
    const matches = glob ? picomatch(glob.replace(/^\.?\//, ""), { dot: true, posix: true }) : () => false;
    const files = [...repo.files.values()].filter(({ path }) => matches(path));
    const outcome = apply(located, files, glob);
    if (files.length === 0) {
      const hint = 'A glob starts at the root, and "**/" stands for any folders.';
      outcome.faults.push({ ...entry, severity: "warning", message: `"${glob}" matches no Markdown file.`, hint });
    }
    return outcome;
  });
});

function readSchemaFile(written: string, { corpus }: Repo, entry: Pick<Report, "file" | "at">): LocatedSchema | Report {
  const file = resolveManifestPath("", written);
  const bytes = file ? corpus.read(file) : undefined;
  if (!file || !bytes)
    return {
      ...entry,
      message: `The schema "${written}" is no file of the repo.`,
      hint: "Give its path from the root.",
    };
  // JSON is YAML too, which gives the lines.
  const mapping = readYamlFile(bytes);
  const read = /\.json$/i.test(file) ? readJsonFile(bytes) : mapping;
  if ("cause" in read) {
    const at = { line: read.line, column: read.column };
    return {
      file,
      at,
      message: `The schema cannot be read: ${read.cause}.`,
      hint: "Write one object, in JSON or YAML.",
    };
  }
  const schema = read === mapping ? withNumbers(mapping as YamlMapping) : read.data;
  return { schema, file, locate: (path) => ("cause" in mapping ? FILE_START : mapping.locateKey(...path)) };
}

function apply({ schema, file, locate }: LocatedSchema, files: CheckedFile[], glob: string): Outcome {
  const fault = (path: string[], cause: string, hint: string): Report => ({
    file,
    at: locate(path),
    message: `The schema for "${glob}" cannot be used: ${cause}.`,
    hint,
  });
  try {
    const faults = findSchemaFaults(schema).map(({ path, message, suggestion }) =>
      fault(path, message, suggestion ?? "Correct it."),
    );
    if (faults.length > 0) return { faults, mismatches: [] };
    const validator = new Validator(schema, draftOf(schema), false);
    return { faults, mismatches: files.flatMap((one) => judge(one, validator, `the schema for "${glob}" in ${file}`)) };
  } catch (error) {
    const cause = errorMessage(error).split(/\.\s|\n/, 1)[0] ?? "";
    return {
      faults: [fault([], cause, 'A "$ref" must name a part of the same schema, such as "#/$defs/tag".')],
      mismatches: [],
    };
  }
}

function draftOf({ $schema }: Record<string, unknown>): SchemaDraft {
  const number = /draft-0([467])/.exec(String($schema))?.[1];
  return number === undefined ? "2020-12" : number === "4" ? "4" : "7";
}

function judge(
  { path: file, frontmatter, readingFaults }: CheckedFile,
  validator: Validator,
  schemaName: string,
): Report[] {
  if (!frontmatter && readingFaults.some(({ rule }) => rule.startsWith("frontmatter/"))) {
    return [
      {
        file,
        at: FILE_START,
        message: "The frontmatter cannot be read, so it cannot be validated.",
        hint: `Mend it to fit ${schemaName}.`,
      },
    ];
  }
  return findMismatches(validator, frontmatter ? withNumbers(frontmatter) : {}, frontmatter?.data).map(
    ({ path, message, suggestion }) => ({
      file,
      at: (path.length > 0 && frontmatter?.locateKey(...path)) || FILE_START,
      message: `${message}.`,
      hint: suggestion ?? `See ${schemaName}.`,
    }),
  );
}

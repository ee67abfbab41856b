import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createProgram } from "@skillpress/cli/program";
import { ALL_RULES } from "@skillpress/cli/rule-sets";
import { KIND_NAMES } from "@skillpress/model/kinds";
import { VERB_NAMES } from "@skillpress/model/verbs";
import { EXTENSION_NAMES, TARGET_NAMES } from "@skillpress/rules/options";
import { PROJECT_ROOT } from "../run.ts";
import { schemaFacts } from "./shapes.ts";

const REFUSAL =
  /(?:Error\((?:\S+ \?\?)?|\bcode = |[rR]efusal\((?:\d+,)?|super\(|mismatch\(|\b[45]\d\d:)\s*"([a-z]+(?:-[a-z]+)*)"[,\]]/g;

const readJson = (path: string) => JSON.parse(readFileSync(join(PROJECT_ROOT, path), "utf8"));

export function commandFacts(command = createProgram(), path = "command skillpress"): string[] {
  const { registeredArguments: operands, options, commands } = command;
  const needed = [
    ...operands.flatMap(({ required }, n) => (required ? [`#${n}`] : [])),
    ...options.flatMap(({ mandatory, long }) => (mandatory ? [long] : [])),
  ];
  const values = (name, { argChoices = [], defaultValue, defaultValueDescription }) => [
    name,
    ...argChoices.map((choice) => `${name} = ${choice}`),
    ...(defaultValue === undefined ? [] : [`${name} defaults to ${defaultValueDescription ?? defaultValue}`]),
  ];
  return [
    `${path} needs [${needed}]`,
    ...operands.flatMap((operand, n) => [
      ...values(`${path} #${n}`, operand),
      ...(operand.variadic ? [`${path} #${n} repeats`] : []),
    ]),
    ...options.flatMap((option) => values(`${path} ${option.long}${option.required ? " VALUE" : ""}`, option)),
    ...commands.flatMap((child) => commandFacts(child, `${path} ${child.name()}`)),
  ];
}

export function nameFacts(): string[] {
  const { bin, exports } = readJson("package.json");
  const names = {
    bin: Object.keys(bin),
    entry: Object.keys(exports),
    rule: ALL_RULES.map(({ id }) => id),
    kind: KIND_NAMES,
    verb: VERB_NAMES,
    target: TARGET_NAMES,
    extension: EXTENSION_NAMES,
  };
  return [
    ...Object.entries(names).flatMap(([noun, list]) => list.map((name) => `${noun} ${name}`)),
    ...schemaFacts("configuration ", readJson("lib/skillpress.schema.json")),
  ];
}

/** The codes that the source visibly refuses with. A recorded one counts while it is spelled anywhere, however it is passed. */
export function errorFacts(recorded: readonly string[]): string[] {
  const packages = join(PROJECT_ROOT, "packages");
  const source = readdirSync(packages)
    .filter((name) => readdirSync(join(packages, name)).includes("src"))
    .flatMap((name) => readdirSync(join(packages, name, "src"), { recursive: true, withFileTypes: true }))
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");
  return [
    ...Array.from(source.matchAll(REFUSAL), ([, code]) => `error ${code}`),
    ...recorded.filter((fact) => fact.startsWith("error ") && source.includes(`"${fact.slice("error ".length)}"`)),
  ];
}

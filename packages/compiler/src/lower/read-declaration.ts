import { type Role, STATUSES } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import type { FileReport } from "@skillpress/model/diagnostic";
import { isKind, KIND_NAMES, type Kind, kindFields } from "@skillpress/model/kinds";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { ALTERNATIVE, VERB_NAMES } from "@skillpress/model/verbs";
import { readYamlMapping, type YamlValue } from "../parse/yaml-mapping.ts";
import type { Field } from "../projections/projectable.ts";
import { foldKeys } from "./fold-keys.ts";
import { CLAUSES, emptyContract, looksLikeContract, readContract } from "./read-contract.ts";
import { readRouting } from "./read-routing.ts";
import type { Declaration, DeclaredEdge } from "./unit.ts";
import { itemsOf, type Located, partOf, referencesOf, textOf, toFieldValue, wordsOf } from "./values.ts";

/** The kind that a mapping declares. Kubernetes-style files have a `kind` too, and an `apiVersion` beside it. */
export function declaredKind(data: YamlValue | undefined): Kind | undefined {
  if (!isRecord(data) || "apiVersion" in data) return undefined;
  const name = textOf(data.kind ?? data.Kind ?? data.KIND)
    ?.toLowerCase()
    .replace(/[_ ]/g, "-");
  return name !== undefined && isKind(name) ? name : undefined;
}

/**
 * Reads frontmatter, a section's comment or the fields of a `.prime` atom, which brings its own `givenKind`.
 * Every key but `kind` and `description` is also kept as a field.
 */
export function readDeclaration(written: Located, role: Role, report: FileReport, givenKind?: Kind): Declaration {
  const isTyped = role === "atom" || role === "section";
  const source = isTyped ? foldKeys(written) : written;
  const data = isRecord(source.value) ? source.value : {};
  const metadata = partOf(source, "metadata");
  const lookUp = lookUpIn(source, metadata);
  const kind = givenKind ?? declaredKind(data) ?? declaredKind(metadata.value);
  const id = textOf(lookUp("id").value);
  const description = textOf(data.description);

  const declared: Declaration = {
    // Site generators give pages an `id` too, so only a typed atom may leave out the scope.
    id: id && (isTyped || id.startsWith("@")) ? { ...lookUp("id").at(), text: id } : undefined,
    kind,
    description,
    version: textOf(lookUp("version").value),
    domain:
      textOf(lookUp("domain").value) ??
      (kind === "category" ? undefined : wordsOf([lookUp("category").value ?? null].flat())[0]),
    tags: [...new Set([...wordsOf(lookUp("tags").value), ...wordsOf(lookUp("keywords").value)])],
    status: STATUSES.find((status) => status === textOf(lookUp("status").value)?.toLowerCase()),
    quality: numberWithin(isRecord(data.quality) ? data.quality.overall : lookUp("quality").value, 5),
    edges: [...readEdges(lookUp, isTyped, report), ...readAlternatives(metadata)],
    routing: readRouting(lookUp),
    fields: fieldsOf(data, kind, description !== undefined),
  };

  const contract = findContract(lookUp, isTyped);
  if (contract) Object.assign(declared, { contract: readContract(contract, report), contractAt: contract.at() });
  const preloaded = role === "agent" ? referencesOf(partOf(source, "skills")) : [];
  if (preloaded.length > 0) {
    declared.contract ??= emptyContract();
    declared.contract["must-include"].push(...preloaded);
  }
  if (isTyped) reportInvalidValues(source, declared, report);
  return declared;
}

/** Finds the part that a key sets, at the top or else in `metadata`, and written with hyphens or with underscores. */
function lookUpIn(source: Located, metadata: Located): (key: string) => Located {
  // Dozens of keys are asked for, and a file sets a few.
  const parts = new Map<string, Located>();
  for (const holder of [metadata, source]) {
    const keys = isRecord(holder.value) ? Object.keys(holder.value) : [];
    const set = keys.map((key) => ({ key, part: partOf(holder, key) })).filter(({ part }) => part.value !== null);
    for (const { key, part } of set)
      if (key.includes("_") && !key.includes("-")) parts.set(key.replaceAll("_", "-"), part);
    for (const { key, part } of set) parts.set(key, part);
  }
  return (key) => parts.get(key) ?? partOf(source, key);
}

function fieldsOf(data: Record<string, YamlValue>, kind: Kind | undefined, hasDescription: boolean): Field[] {
  const own = kind ? kindFields(kind) : [];
  return Object.entries(data)
    .filter(([key]) => !(key === "kind" && declaredKind(data)) && !(key === "description" && hasDescription))
    .map(([key, value]) => ({
      name: own.find((name) => name === key.toLowerCase().replaceAll("_", "-")) ?? key,
      value: toFieldValue(value),
    }));
}

function numberWithin(value: YamlValue | undefined, max: number): number | undefined {
  const number = Number(textOf(value)?.replace(",", "."));
  return number >= 0 && number <= max ? number : undefined;
}

/** Under `metadata` every value is a string, so a structure comes as YAML within one. */
function unquoted(located: Located): Located {
  if (typeof located.value !== "string" || !/^\s*[[{]|:\s/.test(located.value)) return located;
  const inner = readYamlMapping(`value:\n${located.value.replace(/^/gm, " ")}`, 1);
  return "cause" in inner ? located : { value: inner.data.value, at: () => located.at() };
}

function findContract(lookUp: (key: string) => Located, isTyped: boolean): Located | undefined {
  const [contract, composition] = [unquoted(lookUp("contract")), unquoted(lookUp("composition"))];
  if (looksLikeContract(contract) || (isTyped && contract.value)) return contract;
  if (looksLikeContract(composition)) return composition;
  const clauses = CLAUSES.map((name) => ({ name, ...unquoted(lookUp(name)) })).filter(({ value }) => value);
  if (!clauses[0]) return undefined;
  return {
    value: Object.fromEntries(clauses.map(({ name, value }) => [name, value ?? null])),
    at: () => lookUp(clauses[0]?.name ?? "").at(),
  };
}

function readEdges(lookUp: (key: string) => Located, isTyped: boolean, report: FileReport): DeclaredEdge[] {
  const plain = VERB_NAMES.filter((type) => type !== "relationships" && lookUp(type).value).flatMap((type) =>
    referencesOf(lookUp(type)).map((reference): DeclaredEdge => ({ ...reference, type })),
  );
  const members = isTyped ? referencesOf(lookUp("members")) : [];
  const labelled = itemsOf(unquoted(lookUp("relationships"))).flatMap((item): DeclaredEdge[] => {
    const label = textOf(partOf(item, "label").value);
    const targets = referencesOf(partOf(item, "target"));
    if (label && targets.length > 0) return targets.map((target) => ({ ...target, type: "relationships", label }));
    if (isTyped) {
      report.add("error", item.at(), {
        rule: "graph/invalid-edge",
        message: "An entry of relationships needs a label and a target.",
        hint: 'Write {label: "pairs with", target: "@scope/name"}.',
      });
    }
    return [];
  });
  return [...plain, ...members.map((member): DeclaredEdge => ({ ...member, type: "includes" })), ...labelled];
}

/** Only under `metadata`: at the top level the word may be a field of prose. */
function readAlternatives(metadata: Located): DeclaredEdge[] {
  const targets = referencesOf(partOf(metadata, ALTERNATIVE));
  return targets.map((target) => ({ ...target, type: "relationships", label: ALTERNATIVE }));
}

function reportInvalidValues(source: Located, declared: Declaration, report: FileReport): void {
  const warn = (key: string, isValid: unknown, expected: string): void => {
    const { value, at } = partOf(source, key);
    if (value === undefined || isValid) return;
    const message = `"${textOf(value) ?? JSON.stringify(value)}" is not a valid ${key}.`;
    report.add("warning", at(), { rule: "atom/invalid-value", message, hint: expected });
  };
  const kind = textOf(partOf(source, "kind").value) ?? "";
  warn("kind", declared.kind, didYouMean(kind, KIND_NAMES) ?? `The kinds are ${KIND_NAMES.join(", ")}.`);
  warn("status", declared.status, `Use one of ${STATUSES.join(", ")}.`);
  warn("quality", declared.quality !== undefined, "Use a number from 0 to 5.");
  const confidence = numberWithin(partOf(source, "confidence").value, 1);
  warn("confidence", declared.kind !== "fact" || confidence !== undefined, "Use a number from 0 to 1.");

  // A misspelt verb would silently drop its edges.
  const known: string[] = [...VERB_NAMES, "contract", "members"];
  for (const { name, value } of declared.fields) {
    const meant = JSON.stringify(value).includes('"@') ? nearest(name, known, 2) : undefined;
    if (!meant || meant === name.replaceAll("_", "-")) continue;
    report.add("warning", source.at(name), {
      rule: "atom/unknown-verb",
      message: `"${name}" is not a verb, so it makes no edge.`,
      hint: `Did you mean "${meant}"?`,
    });
  }
}

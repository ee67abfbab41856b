import { isRecord } from "@skillpress/model/collections";
import type { FileReport } from "@skillpress/model/diagnostic";
import { sha256 } from "@skillpress/model/hash";
import { idProblem, safeName, slugify } from "@skillpress/model/ids";
import { KIND_NAMES, kindFields } from "@skillpress/model/kinds";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import { ancestors, baseName } from "../discover/paths.ts";
import { foldKeys } from "../lower/fold-keys.ts";
import { inferKind } from "../lower/infer-kind.ts";
import type { LoweredAtom } from "../lower/lower-file.ts";
import { CLAUSES } from "../lower/read-contract.ts";
import { declaredKind, readDeclaration } from "../lower/read-declaration.ts";
import type { Declaration, Reference } from "../lower/unit.ts";
import { type Located, partOf, textOf, toFieldValue } from "../lower/values.ts";
import type { YamlValue } from "../parse/yaml-mapping.ts";
import type { PrimeAtom, PrimeValue } from "./syntax.ts";

const TITLE_FIELDS = ["label", "title", "name"];
const CONTRACT_FIELDS = ["contract", "composition"];

/** Turns parsed atoms into those that typed Markdown with the same fields and no body would give. */
export function lowerPrime(atoms: readonly PrimeAtom[], report: FileReport): LoweredAtom[] {
  return atoms.map((atom) => {
    const kind = declaredKind({ kind: atom.kind });
    if (!kind) {
      report.add("warning", atom.at, {
        rule: "atom/unknown-kind",
        message: `"${atom.kind}" is not one of the 28 kinds, so the atom is compiled as a document.`,
        hint: didYouMean(atom.kind, KIND_NAMES) ?? `The kinds are ${KIND_NAMES.join(", ")}.`,
      });
    }
    const role = kind ? "atom" : "document";
    const source = foldKeys(toLocated(atom.fields));
    const declared = readDeclaration(withClausesOnly(source), role, report, kind);
    for (const field of declared.fields) {
      if (CONTRACT_FIELDS.includes(field.name)) field.value = toFieldValue(partOf(source, field.name).value ?? null);
    }
    dropProseTargets(declared);
    const id = textOf(partOf(source, "id").value);
    declared.id = id ? { ...source.at("id"), text: id } : { ...atom.at, text: derivedId(atom, report.file) };
    const name = takeTitle(declared) ?? spaced(atom.name);
    return {
      role,
      kind: declared.kind ?? inferKind(name, []),
      name: name || atom.kind,
      lines: atom.lines,
      declared,
      cards: [],
      contentHash: sha256(atom.text),
      content: { source: report.file, body: "", blocks: [] },
    };
  });
}

function toLocated(root: PrimeValue): Located {
  return {
    value: root.value,
    at: (...path) => path.reduce((holder: PrimeValue, step) => holder.parts?.get(step) ?? holder, root).at,
  };
}

/** A domain may add keys of its own to a contract. They are text; only a misspelt clause is a fault. */
function withClausesOnly(source: Located): Located {
  const data = { ...(source.value as Record<string, YamlValue>) };
  for (const name of CONTRACT_FIELDS) {
    const contract = data[name];
    if (isRecord(contract))
      data[name] = Object.fromEntries(Object.entries(contract).filter(([key]) => nearest(key, CLAUSES, 2)));
  }
  return { ...source, value: data };
}

/** `must-avoid: ["pure black text"]` is advice, which stays in its field and names no atom. */
function dropProseTargets(declared: Declaration): void {
  const isTarget = ({ text }: Reference): boolean => text.startsWith("@") || !text.includes(" ");
  declared.edges = declared.edges.filter(isTarget);
  const { contract } = declared;
  if (!contract) return;
  for (const clause of ["must-include", "must-avoid"] as const) contract[clause] = contract[clause].filter(isTarget);
}

/** `rule UseConst` in a folder `@style` is `@style/rule-use-const`. Without such a folder the pack gives the scope. */
function derivedId({ kind, name }: PrimeAtom, path: string): string {
  const [prefix, slug] = [slugify(kind), slugify(spaced(name))];
  const own = safeName(slug.startsWith(`${prefix}-`) ? slug : slugify(`${prefix} ${slug}`) || "atom");
  const scoped = [...ancestors(path)].map((folder) => `${baseName(folder)}/${own}`);
  return scoped.find((id) => !idProblem(id)) ?? own;
}

/** `UseHTTPCache` as `Use HTTP Cache`. */
function spaced(name: string): string {
  return name.replace(/(?<=[\p{Ll}\p{N}])(?=\p{Lu})|(?<=\p{Lu})(?=\p{Lu}\p{Ll}{2})|_/gu, " ").trim();
}

/** The title heads the projections, so the field that gave it is not repeated. */
function takeTitle(declared: Declaration): string | undefined {
  const kindsOwn = declared.kind ? kindFields(declared.kind) : [];
  for (const key of TITLE_FIELDS.filter((name) => !kindsOwn.includes(name))) {
    const field = declared.fields.find(({ name }) => name === key);
    const title = typeof field?.value === "string" ? textOf(field.value) : undefined;
    if (title === undefined) continue;
    declared.fields = declared.fields.filter((other) => other !== field);
    return title;
  }
  return undefined;
}

import type { Contract } from "@skillpress/model/atom";
import { isRecord } from "@skillpress/model/collections";
import type { FileReport, Position } from "@skillpress/model/diagnostic";
import { didYouMean, nearest } from "@skillpress/model/suggest";
import type { Reference } from "./unit.ts";
import { itemsOf, type Located, partOf, referencesOf, textOf } from "./values.ts";

export const CLAUSES = ["must-include", "must-avoid", "conditionally-required"] as const;

export function emptyContract<Target>(): Contract<Target> {
  return { "must-include": [], "must-avoid": [], "conditionally-required": [] };
}

/** Outside typed atoms, `contract` and `composition` are ordinary words: a contract needs a clause to count as one. */
export function looksLikeContract({ value }: Located): boolean {
  return isRecord(value) && Object.keys(value).some((key) => nearest(key, CLAUSES, 2));
}

export function readContract(contract: Located, report: FileReport): Contract<Reference> {
  const invalid = (at: Position, message: string, hint: string): void =>
    report.add("error", at, { rule: "contract/invalid-clause", message, hint });
  const result = emptyContract<Reference>();
  if (!isRecord(contract.value)) {
    invalid(contract.at(), "A contract is a mapping of clauses.", `The clauses are ${CLAUSES.join(", ")}.`);
    return result;
  }
  const targetsOf = (clause: Located, name: string): Reference[] => {
    const stray = itemsOf(clause).find(({ value }) => typeof value !== "string");
    if (stray)
      invalid(stray.at(), `"${name}" takes ids, skill names or path#anchor.`, `Write ${name}: ["@scope/name"].`);
    return referencesOf(clause);
  };
  for (const key of Object.keys(contract.value)) {
    const clause = partOf(contract, key);
    const name = key.toLowerCase().replaceAll("_", "-");
    if (name === "must-include" || name === "must-avoid") result[name] = result[name].concat(targetsOf(clause, name));
    else if (name === "conditionally-required") {
      for (const condition of itemsOf(clause)) {
        const [, intentKey, intentValue] =
          /^([^:]+?) ?: ?(.+)$/.exec(textOf(partOf(condition, "when").value) ?? "") ?? [];
        const include = partOf(condition, "include");
        if (intentKey && include.value) {
          result[name].push({ when: `${intentKey}:${intentValue}`, include: targetsOf(include, "include") });
        } else {
          const example = 'Write {when: "diet:vegetarian", include: ["@scope/name"]}.';
          invalid(condition.at("when"), 'A condition needs "when", of the form key:value, and "include".', example);
        }
      }
    } else {
      const hint = didYouMean(key, CLAUSES) ?? `The clauses are ${CLAUSES.join(", ")}.`;
      invalid(clause.at(), `"${key}" is not a contract clause.`, hint);
    }
  }
  return result;
}

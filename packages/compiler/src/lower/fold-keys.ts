import { isRecord } from "@skillpress/model/collections";
import { VERB_NAMES } from "@skillpress/model/verbs";
import { CLAUSES } from "./read-contract.ts";
import type { Located } from "./values.ts";

const KEYS = new Set<string>([
  ...["id", "kind", "description", "version", "domain", "tags", "status", "quality", "members", "contract"],
  ...VERB_NAMES,
  ...CLAUSES,
]);

/** Reads `Requires` as `requires`. For typed atoms only: hosts match the keys of a skill or agent exactly. */
export function foldKeys(source: Located): Located {
  const { value } = source;
  if (!isRecord(value)) return source;
  const typedAs = new Map<string | number, string>();
  const entries = Object.entries(value).map(([key, item]) => {
    const folded = key.toLowerCase();
    if (!KEYS.has(folded) || Object.hasOwn(value, folded) || typedAs.has(folded)) return [key, item];
    typedAs.set(folded, key);
    return [folded, item];
  });
  if (typedAs.size === 0) return source;
  return {
    value: Object.fromEntries(entries),
    at: (...path) => source.at(...path.map((step, depth) => (depth === 0 && typedAs.get(step)) || step)),
  };
}

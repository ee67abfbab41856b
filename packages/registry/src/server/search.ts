import { oncePerObject, sum } from "@skillpress/model/collections";
import { termsOf } from "@skillpress/model/search/terms";
import { foldWord } from "@skillpress/model/search/words";
import { compareText } from "@skillpress/model/text";
import type { Release } from "./store.ts";

const WEIGHT = { wholeName: 10, nameWord: 3, partOfName: 2, namespace: 1.5, description: 1 };

interface SearchResult {
  name: string;
  version: string;
  description: string;
  score: number;
}

/** Best first. An empty query lists every pack. */
export function searchPacks(releases: Release[], query: string): SearchResult[] {
  const typed = foldWord(query.trim()).replace(/^@/, "");
  const keys = [...new Set(termsOf(query).flatMap(({ key, isFragment }) => (isFragment ? [] : key)))];
  return releases
    .map((release) => {
      const { name, version, description } = release.manifest;
      const weights = weightsOf(release);
      const byWords = sum(keys, (key) => weights.get(key) ?? 0);
      return { name, version, description, score: byWords + scoreName(foldWord(name.slice(1)), typed) };
    })
    .filter(({ score }) => score > 0 || typed === "")
    .sort((a, b) => b.score - a.score || compareText(a.name, b.name));
}

function scoreName(name: string, typed: string): number {
  if (name === typed) return WEIGHT.wholeName;
  return typed !== "" && name.includes(typed) ? WEIGHT.partOfName : 0;
}

/** Each term of a pack, with the weight of the best field that has it. */
const weightsOf = oncePerObject(({ manifest: { name, namespaces, description } }: Release) => {
  const weigh = (text: string, weight: number) => termsOf(text).map(({ key }) => [key, weight] as const);
  return new Map([
    ...weigh(description, WEIGHT.description),
    ...weigh(namespaces.join(" "), WEIGHT.namespace),
    ...weigh(name, WEIGHT.nameWord),
  ]);
});

import { compareText } from "@skillpress/model/text";

export interface Problem {
  path: string;
  state: "missing" | "changed" | "extra";
  /** Set where a changed file differs in nothing else. */
  cause?: "line-ends";
  /** What it was compared with, where that is not the checksums around it. */
  against?: string;
}

/** One thing that was checked. */
export interface Verdict {
  kind: "build" | "release" | "tarball" | "installed";
  path: string;
  /** How many files have a hash to be held to. */
  checked: number;
  /** The files that held the hashes. */
  against: string[];
  problems: Problem[];
  /** Files that are not ours, in a folder where such may stay. */
  others: string[];
}

/** Path to hash. */
export type Hashes = ReadonlyMap<string, string>;

export function compare(expected: Hashes, found: Hashes): Problem[] {
  const paths = [...new Set([...expected.keys(), ...found.keys()])].sort(compareText);
  return paths
    .filter((path) => expected.get(path) !== found.get(path))
    .map((path) => ({ path, state: !found.has(path) ? "missing" : expected.has(path) ? "changed" : "extra" }));
}

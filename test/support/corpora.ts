import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect } from "vitest";
import { madeOnce } from "./made-once.ts";
import { PROJECT_ROOT, skillpress } from "./run.ts";

export const CORPORA = resolve(PROJECT_ROOT, process.env.SKILLPRESS_CORPORA ?? "../shared/corpora");

/** A real skills repo. These are other people's work, so they live outside this one. */
export function corpusPath(name: string): string {
  return join(CORPORA, name);
}

/** Its build, which all test files share. */
export function builtCorpus(name: string): string {
  return madeOnce(`built-${name}`, (out) => {
    const { status, stderr } = skillpress(["build", corpusPath(name), "--out", out]);
    expect(status, stderr).toBe(0);
  });
}

export function examplePath(name: string): string {
  return join(PROJECT_ROOT, "corpus-examples", name);
}

/** A suite that needs the real corpora. Without them it is reported as skipped, with the reason. */
export function describeCorpora(title: string, suite: () => void): void {
  if (existsSync(CORPORA)) describe(title, suite);
  else describe.skip(`${title} (no corpora: set SKILLPRESS_CORPORA)`, suite);
}

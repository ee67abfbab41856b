import { readFileSync } from "node:fs";
import { join } from "node:path";
import { unzipSync } from "fflate";
import { expect } from "vitest";
import { type Files, tempRepo } from "./repo.ts";
import { type Json, skillpress, skillpressJson } from "./run.ts";

/** A repo of the pack `@kitchen` 1.0.0, built. */
export function builtRepo(files: Files): string {
  const root = tempRepo({ "skillpress.yaml": 'name: "@kitchen"\nversion: 1.0.0\n', ...files });
  const { status, stderr } = skillpress(["build"], { cwd: root });
  expect(status, stderr).toBe(0);
  return root;
}

/** The same, packed into `release`. */
export function packedRepo(files: Files): { root: string; release: string; report: Json } {
  const root = builtRepo(files);
  const { status, json } = skillpressJson(["pack"], { cwd: root });
  expect(status, JSON.stringify(json)).toBe(0);
  return { root, release: join(root, "release"), report: json };
}

/** The text of each file in a zip. */
export function readZip(path: string): Record<string, string> {
  const entries = Object.entries(unzipSync(readFileSync(path)));
  return Object.fromEntries(entries.map(([name, content]) => [name, Buffer.from(content).toString()]));
}

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { type Files, readTree, skill, tempRepo } from "./repo.ts";
import { BINARY, PROJECT_ROOT, skillpress } from "./run.ts";

export const JOURNAL = ".skillpress-journal";
const SKILLS = 12;
/** The first and last atoms that every edition has. */
export const SHARED_IDS = ["@k/s0", `@k/s${SKILLS - 1}`];

/** One edition of a repo. Every file differs from that of any other edition, and some are in no other. */
function edition(word: string, layout: string): Files {
  const body = `# Soup\n\nStir the ${word} soup.\n`;
  const names = Array.from({ length: SKILLS }, (_, index) => [`s${index}`, `${word}${index}`]).flat();
  return {
    "skillpress.yaml": `name: "@k"\nversion: 1.0.0\nlayout: ${layout}\n`,
    ...Object.fromEntries(names.map((name) => [`skills/${name}/SKILL.md`, skill(name, { body })])),
  };
}

/** Every file's bytes and every folder's name, so that an empty folder left over shows too. */
export function contentsOf(folder: string) {
  const files = Object.keys(readTree(folder)).map((path) => [path, readFileSync(join(folder, path), "latin1")]);
  return { files: Object.fromEntries(files), entries: readdirSync(folder, { recursive: true }).sort() };
}

/** A repo of that edition, and what a build with no history writes for it. */
export function cleanBuild(word: string, layout = "prime") {
  const root = tempRepo(edition(word, layout));
  const dist = join(tempRepo(), "dist");
  const { status, stderr } = skillpress(["build", root, "--out", dist, "--no-cache"]);
  expect(status, stderr).toBe(0);
  return { root, dist, contents: contentsOf(dist) };
}

/** A new folder that holds that build. */
export function copyOf({ dist }: { dist: string }): string {
  const copy = tempRepo({}, "dist");
  cpSync(dist, copy, { recursive: true });
  return copy;
}

/** Runs the binary beside the test, and gives its exit code. */
export async function start(args: string[]): Promise<number | null> {
  const [status] = await once(spawn(process.execPath, [BINARY, ...args], { stdio: "ignore" }), "close");
  return status;
}

/** The environment in which the binary is interrupted at one call on the file system. See `at-call.cjs`. */
export function atCall(plan: { functions: string[]; path: string; count: number; run?: string[] }) {
  const preload = JSON.stringify(join(PROJECT_ROOT, "test/support/at-call.cjs"));
  return { NODE_OPTIONS: `--require ${preload}`, AT_CALL: JSON.stringify(plan) };
}

/** The commands that read a build. */
export function readers(dist: string): Record<string, string[]> {
  return {
    search: ["search", "soup", "--dir", dist],
    resolve: ["resolve", ...SHARED_IDS, "--print", "--dir", dist],
    show: ["show", ...SHARED_IDS, "--dir", dist],
    verify: ["verify", dist],
    pack: ["pack", "--dir", dist, "--out", join(tempRepo(), "release")],
  };
}

import { appendFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { writeChecksums } from "@skillpress/model/formats/checksums";
import { writeLockfile } from "@skillpress/model/formats/lockfile";
import { readTarball } from "@skillpress/model/formats/tarball";
import { sha256 } from "@skillpress/model/hash";
import { create, extract } from "tar";
import { beforeAll, describe, expect, it } from "vitest";
import { packedRepo } from "./support/release.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const TARBALL = "release/kitchen-1.0.0.tar.gz";
const INSTALLED = ".primes/@kitchen";
const SOURCE = "sources/skills/boil/SKILL.md";

let original: string;

beforeAll(async () => {
  original = packedRepo({ "skills/boil/SKILL.md": skill("boil") }).root;
  mkdirSync(join(original, INSTALLED), { recursive: true });
  await extract({ file: join(original, TARBALL), cwd: join(original, INSTALLED) });
  const tarball = await readTarball(readFileSync(join(original, TARBALL)));
  const contentSha256 = sha256(writeChecksums(tarball.hashes));
  const packs = { "@kitchen": { version: "1.0.0", sha256: tarball.sha256, contentSha256, dependencies: {} } };
  writeFiles(original, { ".primes/lock.yaml": writeLockfile({ dependencies: { "@kitchen": "^1.0.0" }, packs }) });
});

function copy(): string {
  const root = tempRepo();
  cpSync(original, root, { recursive: true });
  return root;
}

/** The exit code, then each problem. */
function findings(cwd: string, ...args: string[]): unknown[] {
  const { status, json } = skillpressJson(["verify", ...args], { cwd });
  const problems = json.results?.flatMap((result) => result.problems) ?? [];
  const lines = problems.map(({ state, path, against }) => [state, path, against].filter(Boolean).join(" "));
  return [status, ...(json.error ? [json.error.code] : lines)];
}

function damage(build: string): void {
  appendFileSync(join(build, SOURCE), "x");
  rmSync(join(build, "_index.xml"));
  writeFiles(build, { "sources/new.md": "" });
}

const damaged = (prefix = "") => [
  `missing ${prefix}_index.xml`,
  `extra ${prefix}sources/new.md`,
  `changed ${prefix}${SOURCE}`,
];

/** Changes a file and its checksum together. */
function rewrite(build: string): void {
  const before = sha256(readFileSync(join(build, SOURCE)));
  writeFileSync(join(build, SOURCE), "other");
  writeFiles(build, {
    SHA256SUMS: readFileSync(join(build, "SHA256SUMS"), "utf8").replaceAll(before, sha256("other")),
  });
}

function repack(root: string): Promise<void> {
  return create({ gzip: true, file: join(root, TARBALL), cwd: join(root, INSTALLED) }, ["pack.yaml", "compiled"]);
}

it("passes all that is untouched, and says what it was held to", () => {
  const { status, json } = skillpressJson(["verify", "dist", "release", TARBALL, INSTALLED, ".primes"], {
    cwd: original,
  });
  expect([status, ...json.results.map(({ kind, against }) => `${kind}: ${against}`)]).toEqual([
    0,
    "build: SHA256SUMS",
    "release: SHA256SUMS",
    "tarball: compiled/SHA256SUMS,pack.yaml,SHA256SUMS",
    "installed: compiled/SHA256SUMS,.primes/lock.yaml",
    "installed: compiled/SHA256SUMS,.primes/lock.yaml",
  ]);
});

it("checks the installed packs of a project that has no build", () => {
  const root = copy();
  rmSync(join(root, "dist"), { recursive: true });
  expect(skillpressJson(["verify"], { cwd: root }).json).toMatchObject({ ok: true, results: [{ kind: "installed" }] });
});

it("passes nothing that has no hashes", () => {
  expect(findings(original, "skills")).toEqual([1, "no-checksums"]);
  expect(findings(tempRepo({ "dist/SHA256SUMS": "" }))).toEqual([1, "no-checksums"]);
  expect(findings(tempRepo())).toEqual([2, "path-not-found"]);
});

describe("a folder", () => {
  it("has each changed, missing and extra file named", () => {
    const root = copy();
    damage(join(root, "dist"));
    expect(findings(root)).toEqual([1, ...damaged()]);
    appendFileSync(join(root, "release/skills/boil.zip"), "x");
    expect(skillpress(["verify", "release"], { cwd: root }).stdout).toContain("changed  skills/boil.zip");
  });

  it("may hold other files beside ours, except under --strict", () => {
    const root = copy();
    writeFiles(root, { "dist/app.js": "", "dist/sources/.DS_Store": "" });
    expect(skillpressJson(["verify"], { cwd: root }).json).toMatchObject({
      ok: true,
      results: [{ others: ["app.js"] }],
    });
    expect(findings(root, "--strict")).toEqual([1, "extra app.js"]);
  });
});

describe("a tarball", () => {
  it("is held to the checksums inside it", async () => {
    const root = copy();
    damage(join(root, INSTALLED, "compiled"));
    await repack(root);
    renameSync(join(root, TARBALL), join(root, "alone.tgz"));
    expect(findings(root, "alone.tgz")).toEqual([1, ...damaged("compiled/")]);
  });

  it("is held to the hashes beside it, under any name", async () => {
    const root = copy();
    rewrite(join(root, INSTALLED, "compiled"));
    await repack(root);
    const changed = "changed kitchen-1.0.0.tar.gz";
    expect(findings(root, TARBALL)).toEqual([1, `${changed} pack.yaml`, `${changed} SHA256SUMS`]);
    renameSync(join(root, TARBALL), join(root, "release/download"));
    expect(findings(root, "release/download")).toEqual([1, "changed download pack.yaml"]);
  });

  it("is refused if it is cut short", () => {
    const root = tempRepo({ "cut.tar.gz": readFileSync(join(original, TARBALL)).subarray(0, 500) });
    expect(findings(root, "cut.tar.gz")).toEqual([1, "invalid-tarball"]);
  });
});

describe("an installed pack", () => {
  it("has each changed, missing and extra file named", () => {
    const root = copy();
    damage(join(root, INSTALLED, "compiled"));
    writeFiles(join(root, INSTALLED), { "pack.yaml": "", "run.sh": "" });
    expect(findings(root, INSTALLED)).toEqual([1, ...damaged("compiled/"), "changed pack.yaml", "extra run.sh"]);
  });

  it("is held to the lockfile when its own checksums agree", () => {
    const root = copy();
    rewrite(join(root, INSTALLED, "compiled"));
    expect(findings(root, INSTALLED)).toEqual([1, "changed . .primes/lock.yaml"]);
  });

  it("must be both locked and there", () => {
    const root = copy();
    renameSync(join(root, INSTALLED), join(root, ".primes/@other"));
    expect(findings(root, ".primes")).toEqual([1, "missing . .primes/lock.yaml", "extra . .primes/lock.yaml"]);
  });
});

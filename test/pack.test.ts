import { appendFileSync, chmodSync, existsSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { sha256 } from "@skillpress/model/hash";
import { describe, expect, it } from "vitest";
import { builtRepo, packedRepo } from "./support/release.ts";
import { readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { BINARY, run, skillpress, skillpressJson } from "./support/run.ts";

const TARBALL = "kitchen-1.0.0.tar.gz";
const FILES = {
  "skills/boil/SKILL.md": skill("boil"),
  "skills/boil/scripts/run.sh": "#!/bin/sh\n",
  "skills/fry/SKILL.md": skill("fry"),
};
const onPosix = it.skipIf(process.platform === "win32");

describe("the release", () => {
  it("has the tarball, its manifest, a zip per skill, the site and their checksums", () => {
    const { root, release, report } = packedRepo(FILES);
    const paths = Object.keys(readTree(release));
    expect(paths).toEqual([
      ".well-known/agent-skills/boil.tar.gz",
      ".well-known/agent-skills/fry.tar.gz",
      ".well-known/agent-skills/index.json",
      "SHA256SUMS",
      TARBALL,
      "pack.yaml",
      "skills/boil.zip",
      "skills/fry.zip",
    ]);
    const hashOf = (path) => sha256(readFileSync(join(release, path)));
    expect(report.files).toMatchObject(paths.map((path) => ({ path, sha256: hashOf(path) })));
    expect(report).toMatchObject({ ok: true, diagnostics: [], stale_sources: [] });
    expect(readPackYaml(readFileSync(join(release, "pack.yaml"))).sha256).toBe(hashOf(TARBALL));

    const unpacked = tempRepo();
    expect(run("tar", ["-xzf", join(release, TARBALL)], { cwd: unpacked }).status).toBe(0);
    expect(readTree(join(unpacked, "compiled"))).toEqual(readTree(join(root, "dist")));
    expect(readPackYaml(readFileSync(join(unpacked, "pack.yaml")))).toMatchObject({ name: "@kitchen", atoms: 2 });
  });

  onPosix("is the same whatever the folder, umask, time zone and locale, and keeps the executable bit", () => {
    const releases = [
      ["022", "UTC", "C"],
      ["077", "Pacific/Kiritimati", "tr_TR.UTF-8"],
    ].map(([umask, TZ, LC_ALL]) => {
      const root = tempRepo({ ...FILES, "skillpress.yaml": 'name: "@kitchen"\nversion: 1.0.0\n' });
      chmodSync(join(root, "skills/boil/scripts/run.sh"), 0o700);
      const script = `umask ${umask} && "$0" "$1" build && "$0" "$1" pack`;
      expect(run("sh", ["-c", script, process.execPath, BINARY], { cwd: root, env: { TZ, LC_ALL } }).status).toBe(0);
      return join(root, "release");
    });
    const [first, second] = releases.map((release) => readFileSync(join(release, "SHA256SUMS"), "utf8"));
    expect(first).toBe(second);
    const archive = join(releases[1], ".well-known/agent-skills/boil.tar.gz");
    expect(run("tar", ["-tvzf", archive]).stdout).toMatch(/^-rw-r--r--.* SKILL\.md\n-rwxr-xr-x.* scripts\/run\.sh\n$/);
    // No time, and "Unix" on every system.
    expect(readFileSync(archive).toString("hex", 0, 10)).toBe("1f8b0800000000000003");
  });

  it("loses the files of an earlier one, but no others, and is not compiled by the next build", () => {
    const { root, release } = packedRepo(FILES);
    writeFiles(release, { "NOTES.md": skill("notes"), "skills/mine.zip": "mine" });
    rmSync(join(root, "skills/fry"), { recursive: true });
    const built = skillpressJson(["build", "--version", "1.1.0", "--left-out"], { cwd: root }).json;
    expect(built.left_out).toContainEqual({ path: "release/", reason: "an earlier build or release" });
    expect(skillpressJson(["pack"], { cwd: root }).json.stale_sources).toEqual([]);
    const paths = Object.keys(readTree(release));
    expect(paths.filter((path) => /fry|1\.0\.0/.test(path))).toEqual([]);
    expect(paths).toEqual(expect.arrayContaining(["NOTES.md", "skills/mine.zip", "kitchen-1.1.0.tar.gz"]));
  });

  it("takes the place of nothing else", () => {
    const root = builtRepo({ ...FILES, "public/pack.yaml": "mine: true\n" });
    const refusal = (out) => skillpressJson(["pack", "--out", out], { cwd: root }).json.error.code;
    expect([".", "skills", "dist"].map(refusal)).toEqual(Array(3).fill("output-holds-sources"));
    expect(refusal("public")).toBe("output-clash");
    expect(readTree(join(root, "public"))).toEqual({ "pack.yaml": "mine: true\n" });
  });
});

describe("the build", () => {
  it("must be there", () => {
    const { status, stderr } = skillpress(["pack"], { cwd: tempRepo(FILES) });
    expect([status, stderr]).toEqual([2, expect.stringContaining("Run `skillpress build`")]);
  });

  const withoutSources = (text) => text.replace(/.* sources\/.*\n/g, "");
  it.each([
    ["damaged-build", (dist) => appendFileSync(join(dist, "sources/skills/fry/SKILL.md"), "x")],
    ["damaged-build", (dist) => rmSync(join(dist, "_index.xml"))],
    ["damaged-build", (dist) => writeFiles(dist, { SHA256SUMS: withoutSources(readTree(dist).SHA256SUMS) })],
    ["unfinished-build", (dist) => writeFileSync(join(dist, ".skillpress-journal"), "")],
  ])("must be whole (%s, %#)", (code, damage) => {
    const root = builtRepo(FILES);
    damage(join(root, "dist"));
    expect(skillpressJson(["pack"], { cwd: root })).toMatchObject({ status: 1, json: { error: { code } } });
    expect(existsSync(join(root, "release"))).toBe(false);
  });

  it("is reported when its sources have changed, been added or gone, or its version was raised", () => {
    const root = builtRepo(FILES);
    writeFiles(root, {
      "skills/fry/SKILL.md": skill("fry", { body: "Hotter.\n" }),
      "skills/bake/SKILL.md": skill("bake"),
      "skills/boil/SKILL.md": FILES["skills/boil/SKILL.md"],
      "skillpress.yaml": 'name: "@kitchen"\nversion: 2.0.0\n',
    });
    rmSync(join(root, "skills/boil/scripts/run.sh"));
    utimesSync(join(root, "dist/pack.yaml"), 1, 1);
    const strict = skillpressJson(["pack", "--strict"], { cwd: root });
    expect(strict.json.stale_sources).toEqual([
      "skillpress.yaml",
      "skills/bake/SKILL.md",
      "skills/boil/scripts/run.sh",
      "skills/fry/SKILL.md",
    ]);
    expect([strict.status, existsSync(join(root, "release"))]).toEqual([1, false]);
    expect(skillpress(["pack"], { cwd: root })).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("out of date"),
    });
  });

  onPosix("is refused if nobody could install its tarball", () => {
    const root = builtRepo({ ...FILES, "skills/fry/a\\b.txt": "x" });
    expect(skillpressJson(["pack"], { cwd: root }).json.error.message).toMatch(/Nobody could install.*backslash/);
  });
});

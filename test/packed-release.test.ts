import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readPackYaml } from "@skillpress/model/formats/pack-yaml";
import { beforeAll, describe, expect, test } from "vitest";
import { atCall, copyOf } from "./support/interrupted.ts";
import { startRegistry } from "./support/registry.ts";
import { type Files, readTree, skill, tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";
import { hashTree } from "./support/tree.ts";
import { variedRepo } from "./support/varied-repo.ts";

const TARBALL = "release/k-1.0.0.tar.gz";
const OLD: Files = { ...variedRepo(7, 4), "skills/gone/SKILL.md": skill("gone") };

function succeed(cwd: string, ...args: string[]) {
  const { status, json } = skillpressJson(args, { cwd });
  expect(status, JSON.stringify(json)).toBe(0);
  return json;
}

/** The repo in each layout, chosen in its configuration, built and packed. */
function released(files: Files, ...flags: string[]) {
  const [prime, packed] = ["prime", "packed"].map((layout) => {
    const root = tempRepo({ ...files, "skillpress.yaml": `${files["skillpress.yaml"]}layout: ${layout}\n` });
    succeed(root, "build");
    succeed(root, "pack", ...flags);
    return root;
  });
  return { prime, packed };
}

let old: ReturnType<typeof released>;
beforeAll(() => {
  old = released(OLD, "--target", "claude-code", "codex");
});

test("the zips, the site and the hosts' packages are the same from either layout", () => {
  const [prime, packed] = [old.prime, old.packed].map((root) => hashTree(join(root, "release")));
  const differing = Object.keys({ ...prime, ...packed }).filter((path) => prime[path] !== packed[path]);
  expect(differing.sort()).toEqual(["SHA256SUMS", "k-1.0.0.tar.gz", "pack.yaml"]);
  expect(Object.keys(packed).filter((path) => path.endsWith(".zip")).length).toBeGreaterThan(6);
  expect(succeed(old.packed, "verify", "dist", "release", TARBALL, "--strict").ok).toBe(true);
});

test("generate writes the same from either", () => {
  const [prime, packed] = [old.prime, old.packed].map((root) => {
    const out = tempRepo();
    succeed(root, "generate", "--target", "codex", "--out", out);
    return readTree(out);
  });
  expect(Object.keys(packed).length).toBeGreaterThan(5);
  expect(packed).toEqual(prime);
});

test("a changed shard fails verify, and is not packed", () => {
  const root = tempRepo(OLD);
  succeed(root, "build", "--layout", "packed");
  writeFileSync(join(root, "dist/atoms/0.bin"), "spoilt");
  writeFileSync(join(root, "dist/atoms/1.bin"), "more");
  expect(skillpressJson(["verify"], { cwd: root }).json.results[0].problems).toEqual([
    { path: "atoms/0.bin", state: "changed" },
    { path: "atoms/1.bin", state: "extra" },
  ]);
  expect(skillpressJson(["pack"], { cwd: root }).json.error.code).toBe("damaged-build");
});

describe("while a packed build is replaced", () => {
  const rebuild = (dist: string) => {
    const { "skills/gone/SKILL.md": _, ...rest } = OLD;
    const root = tempRepo({ ...rest, "skills/new/SKILL.md": skill("new"), "skills/s0/run.sh": "echo whisk\n" });
    return ["build", root, "--layout", "packed", "--out", dist, "--no-cache"];
  };
  const commands = (dist: string) => [
    ["verify", dist],
    ["pack", "--dir", dist, "--out", tempRepo()],
    ["diff", dist, join(old.packed, TARBALL)],
    ["convert", dist, "--layout", "prime", "--out", tempRepo()],
  ];

  test("each command starts again on the new build", () => {
    for (const number of commands("").keys()) {
      const dist = copyOf({ dist: join(old.packed, "dist") });
      const env = atCall({ functions: ["readFileSync"], path: "/dist/atoms/0.bin", count: 1, run: rebuild(dist) });
      const { status, stdout, stderr } = skillpress(commands(dist)[number], { env });
      expect(status, stdout + stderr).toBe(0);
      expect(Object.keys(readTree(dist))).toContain("sources/skills/new/SKILL.md");
    }
  });

  test.each([
    ["before", { functions: ["renameSync"], path: "/.skillpress-staging/0", count: 1 }, "none"],
    ["after", { functions: ["rmSync"], path: "/dist/sources/skills/gone", count: 1 }, "major"],
  ])("one that is killed %s its checksums land is whole", (_, at, bump) => {
    const dist = copyOf({ dist: join(old.packed, "dist") });
    expect(skillpress(rebuild(dist), { env: atCall(at) }).status).not.toBe(0);
    for (const command of commands(dist)) succeed(".", ...command);
    expect(succeed(".", "diff", join(old.prime, "dist"), dist).bump).toBe(bump);
    expect(skillpress(["verify", dist, "--strict"]).stdout).toContain(".skillpress-journal");
  });
});

test("a packed pack is published, installed, linked against and searched", async () => {
  const { url, token } = await startRegistry();
  const env = { PRIME_REGISTRY: url, SKILLPRESS_TOKEN: token("@k") };
  expect(skillpress(["publish", TARBALL], { cwd: old.packed, env }).status).toBe(0);
  // What makes a reader of Prime 1.0 refuse it before it downloads anything.
  const manifest = await (await fetch(`${url}/pack/%40k/1.0.0`)).json();
  expect(manifest).toMatchObject({ "prime-version": "2.0", layout: "packed" });

  const project = tempRepo({ "skills/soup/SKILL.md": skill("soup", { frontmatter: 'requires: ["@k/broth"]' }) });
  succeed(project, "install", "@k", "--remote", url);
  expect(succeed(project, "verify", ".primes").ok).toBe(true);
  expect(succeed(project, "build").summary.warnings).toBe(0);
  expect(succeed(project, "resolve", "soup").atoms.map(({ id }) => id)).toContain("@k/broth");
  expect(succeed(project, "search", "vegetable").results[0].id).toBe("@k/salt");
  expect(succeed(project, "diff", ".primes/@k", join(old.prime, "dist")).bump).toBe("none");
});

test("prime-version 2.0 is read only as the packed layout", () => {
  const text = readFileSync(join(old.packed, "release/pack.yaml"), "utf8");
  expect(readPackYaml(text).layout).toBe("packed");
  expect(() => readPackYaml(text.replace('layout: "packed"\n', ""))).toThrow("prime-version 2.0");
  expect(() => readPackYaml(text.replace('"2.0"', '"3.0"'))).toThrow("prime-version 3.0");
});

describe("diff", () => {
  const diff = (before: string, after: string) => succeed(".", "diff", before, after);
  const sides = (root: string) => [join(root, "dist"), join(root, TARBALL)];

  test("finds no difference between the layouts of one repo", () => {
    const same = diff(join(old.prime, "dist"), join(old.prime, "dist"));
    expect(same.bump).toBe("none");
    for (const packed of sides(old.packed)) {
      for (const prime of sides(old.prime)) expect([diff(prime, packed), diff(packed, prime)]).toEqual([same, same]);
    }
  });

  test("reports the same changes whatever the layouts", () => {
    const { "skills/gone/SKILL.md": _, ...rest } = OLD;
    const next = released({
      ...rest,
      "skills/new/SKILL.md": skill("new"),
      "skills/s0/run.sh": "echo whisk\n",
      "agents/chef.md": `${OLD["agents/chef.md"]}\nTaste it.\n`,
      // Only what `@k/broth` inherits changes, so only its projections tell.
      "atoms/base.md": OLD["atoms/base.md"].replace("Strain", "Skim"),
    });
    const expected = diff(join(old.prime, "dist"), join(next.prime, "dist"));
    expect(expected).toMatchObject({ bump: "major", files: [{ path: "skills/s0/run.sh" }] });
    expect(expected.atoms.changed.find(({ id }) => id === "@k/broth").changes).toEqual([{ field: "projections" }]);
    for (const side of [0, 1]) {
      expect(diff(sides(old.prime)[side], sides(next.packed)[1 - side])).toEqual(expected);
      expect(diff(sides(old.packed)[side], sides(next.prime)[side])).toEqual(expected);
      // Two packed builds are measured by their own indexes.
      const packed = diff(sides(old.packed)[side], sides(next.packed)[side]);
      expect(packed.new.index_tokens).toBe(succeed(next.packed, "build").summary.index_tokens);
      expect({ ...packed, old: expected.old, new: expected.new }).toEqual(expected);
    }
  });
});

test("a build of over 10,000 files suggests the packed layout, unless a layout was chosen", () => {
  const sections = Array.from({ length: 260 }, (_, number) => `## Step ${number}\n\n${"Stir it well. ".repeat(20)}\n`);
  const config = 'name: "@k"\nbudgets: {section: 100}\n';
  const skills = Array.from({ length: 10 }, (_, number) => [
    `skills/s${number}/SKILL.md`,
    skill(`s${number}`, { body: sections.join("\n") }),
  ]);
  const root = tempRepo({ "skillpress.yaml": config, ...Object.fromEntries(skills) });
  const build = (...flags: string[]) => skillpress(["build", ...flags], { cwd: root }).stdout;
  expect(build()).toMatch(/\(10,\d{3} files written\)\n.*--layout packed.*\n$/);
  expect(build()).toContain("--layout packed");
  expect(build("--json")).not.toContain("packed");
  expect(build("--layout", "prime")).not.toContain("--layout packed");
  writeFileSync(join(root, "skillpress.yaml"), `${config}layout: prime\n`);
  expect(build()).toMatch(/\(0 files written, 10,\d{3} unchanged\)\n$/);
  writeFileSync(join(root, "skillpress.yaml"), config);
  rmSync(join(root, "skills/s0"), { recursive: true });
  expect(build()).not.toContain("--layout packed");
});

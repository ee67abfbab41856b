import { randomBytes } from "node:crypto";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { runClient } from "./support/mock-registry.ts";
import { startRegistry } from "./support/registry.ts";
import { readTree, tempRepo } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";
import { goodPack } from "./support/tarballs.ts";

const atom = (id: string, extra = "") =>
  `---\nid: "${id}"\nkind: method\ndescription: How to make ${id}.\n${extra}---\n\n# Steps\n\nSimmer ${id} slowly.\n`;

test("a pack and the pack that it needs go from build to resolve, through a real registry", async () => {
  const registry = await startRegistry();
  const env = { PRIME_REGISTRY: registry.url };
  const succeed = async (cwd: string, args: string[], token?: string) => {
    const result = await runClient(args, { cwd, env: { ...env, SKILLPRESS_TOKEN: token } });
    expect(result.status, result.stdout + result.stderr).toBe(0);
    return result.json;
  };
  const release = async (root: string, name: string) => {
    expect((await succeed(root, ["build"])).summary).toMatchObject({ errors: 0, warnings: 0 });
    await succeed(root, ["pack"]);
    return succeed(root, ["publish", `release/${name}-1.0.0.tar.gz`], registry.token(`@${name}`));
  };

  const pantry = tempRepo({
    "skillpress.yaml": 'name: "@pantry"\nversion: 1.0.0\n',
    "atoms/stock.md": atom("@pantry/stock"),
  });
  const { sha256 } = await release(pantry, "pantry");
  const kitchen = tempRepo({
    "skillpress.yaml": 'name: "@kitchen"\nversion: 1.0.0\n',
    "atoms/soup.md": atom("@kitchen/soup", 'requires: ["@pantry/stock"]\n'),
  });
  await succeed(kitchen, ["install", "@pantry"]);
  await release(kitchen, "kitchen");

  const project = tempRepo();
  expect((await succeed(project, ["install", "@kitchen"])).packs).toMatchObject([
    { name: "@kitchen", version: "1.0.0", direct: true },
    { name: "@pantry", version: "1.0.0", direct: false, sha256 },
  ]);
  expect(readTree(join(project, ".primes/@pantry/compiled"))).toEqual(readTree(join(pantry, "dist")));

  const { atoms } = await succeed(project, ["resolve", "@kitchen/soup", "--level", "full"]);
  const stock = atoms.find(({ id }: { id: string }) => id === "@pantry/stock");
  expect(atoms).toHaveLength(2);
  expect(readFileSync(resolve(project, "dist", stock.path), "utf8")).toContain("Simmer @pantry/stock slowly.");
});

test("a registry's refusals reach the publisher, and a private one installs only with a token", async () => {
  const registry = await startRegistry({ args: ["--private", "--max-upload", "1MB"] });
  const large = goodPack({ version: "2.0.0", files: { noise: randomBytes(12 << 20) } });
  const cwd = tempRepo({ "small.tar.gz": goodPack().tarball, "large.tar.gz": large.tarball });
  const token = registry.token("@kitchen");
  const outcome = async (args: string[], SKILLPRESS_TOKEN?: string) => {
    const { status, json } = await runClient([...args, "--remote", registry.url], { cwd, env: { SKILLPRESS_TOKEN } });
    return json.error?.code ?? status;
  };
  expect(await outcome(["publish", "small.tar.gz"])).toBe("no-token");
  expect(await outcome(["publish", "large.tar.gz"], "wrong")).toBe("unauthorized");
  expect(await outcome(["publish", "small.tar.gz"], registry.token("@other"))).toBe("forbidden");
  expect(await outcome(["publish", "large.tar.gz"], token)).toBe("upload-too-large");
  expect(await outcome(["publish", "small.tar.gz"], token)).toBe(0);
  expect(await outcome(["publish", "small.tar.gz"], token)).toBe("version-exists");
  expect(await outcome(["install", "@kitchen"])).toBe("unauthorized");
  expect(await outcome(["install", "@kitchen"], token)).toBe(0);
});

test.each([[["install", "@kitchen"]], [["publish", "pack.tar.gz"]]])("%j has no default remote", (args) => {
  const { status, json } = skillpressJson(args, { cwd: tempRepo(), env: { PRIME_REGISTRY: undefined } });
  expect([status, json.error.code]).toEqual([2, "no-remote"]);
});

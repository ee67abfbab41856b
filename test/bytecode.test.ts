import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyOfLib } from "./support/lib-copy.ts";
import { skill, tempRepo } from "./support/repo.ts";
import { PROJECT_ROOT, run } from "./support/run.ts";

const bytecodeIn = (folder) => readdirSync(folder).filter((name) => name.endsWith(".bytecode"));

/** A bundle as it is after an upgrade of Node, which leaves no bytecode that fits. */
function setUp() {
  const [lib, root, cache] = [copyOfLib(), tempRepo({ "SKILL.md": skill("soup") }), join(tempRepo(), "cache")];
  for (const name of bytecodeIn(lib)) rmSync(join(lib, name));
  const build = (folder = cache, ...flags) =>
    run(process.execPath, [join(lib, "cli.js"), "build", root, ...flags], { env: { SKILLPRESS_CACHE_DIR: folder } });
  return { root, cache, build };
}

test("the bundler leaves bytecode that V8 accepts, with no path in it", () => {
  const lib = join(PROJECT_ROOT, "lib");
  const isRejected = `const [source, bytecode] = process.argv.slice(1).map((file) => fs.readFileSync(file));
    new vm.Script(String(source), { cachedData: bytecode }).cachedDataRejected`;
  for (const bundle of ["build-command", "compile-worker"]) {
    const code = readFileSync(join(lib, "start-build.cjs"), "utf8");
    const name = bytecodeIn(lib).find((file) => file.startsWith(bundle) && code.includes(file.split("-")[2]));
    const files = [join(lib, `${bundle}.cjs`), join(lib, name)];
    expect(run(process.execPath, ["-p", isRejected, ...files]).stdout.trim()).toBe("false");
    expect(readFileSync(files[1]).includes(lib)).toBe(false);
  }
});

test("without that, the cache keeps some, and replaces it if it is damaged", () => {
  const { cache, build } = setUp();
  expect(build().status).toBe(0);
  const file = join(cache, bytecodeIn(cache)[0]);
  const damaged = readFileSync(file).fill(0xff, 1000, 200_000);
  writeFileSync(file, damaged);
  expect(build().status).toBe(0);
  expect(readFileSync(file).equals(damaged)).toBe(false);
});

test("none is kept in the repo, or under --no-cache", () => {
  const { root, cache, build } = setUp();
  expect(build(join(root, "cache")).status).toBe(0);
  expect(build(cache, "--no-cache").status).toBe(0);
  expect([existsSync(join(root, "cache")), existsSync(cache)]).toEqual([false, false]);
});

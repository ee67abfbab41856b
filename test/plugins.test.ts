import { cpSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { build, check, compile } from "../lib/index.js";
import { type Files, readTree, skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";
import { startWatch } from "./support/watch.ts";

const config = (...plugins: string[]) => `name: "@kit"\nplugins: ${JSON.stringify(plugins)}\n`;
const emitting = (name: string, value: string) =>
  `{ name: "${name}", cacheKey: "1", emit: () => [["${name}.txt", ${value}]] }`;
const read = (root: string, path: string) => readFileSync(join(root, path), "utf8");

function repoWith(plugin: string, files: Files = {}, name?: string): string {
  const own = { "skillpress.yaml": config("./plugins/a.mjs"), "plugins/a.mjs": plugin };
  return tempRepo({ ...own, "skills/deploy/SKILL.md": skill("deploy"), ...files }, name);
}

/** Leaves a file beside itself when it runs. */
const TELLTALE = `import { writeFileSync } from "node:fs";
writeFileSync(new URL("./ran", import.meta.url), "");
export default ${emitting("a", '"a"')};`;

describe("consent", () => {
  test("without a flag each command refuses, and with --no-plugins it goes on; neither runs any code", () => {
    const cwd = repoWith(TELLTALE, { "queries.jsonl": '{"query": "deploy", "relevant": "deploy"}' });
    const commands = ["build --keep-going", "check", "init --dry-run", "pack", "search deploy", "resolve deploy"];
    for (const args of [...commands, "eval queries.jsonl", "mcp"].map((command) => command.split(" "))) {
      const { status, json } = skillpressJson(args, { cwd });
      expect([args, status, json.error.code]).toEqual([args, 2, "plugins-not-allowed"]);
      expect(json.error.message).toMatch(/^skillpress\.yaml:2: .*\.\/plugins\/a\.mjs/);
      expect(skillpress([...args, "--no-plugins"], { cwd }).status, args[0]).toBe(0);
    }
    expect(skillpressJson(["audit", "skills/deploy"], { cwd }).json.error).toBeUndefined();
    expect(existsSync(join(cwd, "plugins/ran"))).toBe(false);
  });

  test("a build with plugins does not excuse the next from asking", () => {
    const cwd = repoWith(TELLTALE);
    expect(skillpress(["build", "--plugins"], { cwd }).status).toBe(0);
    expect(skillpress(["build"], { cwd }).status).toBe(2);
    expect(read(cwd, "dist/a.txt")).toBe("a");
    expect(skillpress(["build", "--no-plugins"], { cwd }).status).toBe(0);
    expect(existsSync(join(cwd, "dist/a.txt"))).toBe(false);
  });

  test("the API asks in the same way, and runs the caller's passes after the repo's", async () => {
    const root = repoWith(TELLTALE);
    for (const call of [build, check, compile]) {
      await expect(call({ root })).rejects.toMatchObject({ code: "plugins-not-allowed" });
    }
    const passes = [{ name: "copy", emit: (built) => [["copy.txt", built.read("a.txt")]] }];
    expect((await build({ root, plugins: true, passes })).ok).toBe(true);
    expect(read(root, "dist/copy.txt")).toBe("a");
    await expect(compile({ files: {}, plugins: true })).rejects.toMatchObject({ code: "usage" });
  });

  test("neither an installed pack nor a build folder brings code", () => {
    const cwd = tempRepo({ "skills/ship/SKILL.md": skill("ship") }, "app");
    const pack = repoWith(TELLTALE, { "pack.yaml": 'name: "@kit"\nversion: 1.0.0\n' });
    cpSync(pack, join(cwd, ".primes/@kit"), { recursive: true });
    expect(skillpress(["build", "--plugins"], { cwd }).status).toBe(0);
    expect(skillpressJson(["search", "deploy"], { cwd }).json.results[0].id).toBe("@kit/deploy");

    cpSync(pack, join(cwd, "dist/sources"), { recursive: true });
    const search = ["search", "ship", "--plugins", "--dir", join(cwd, "dist")];
    expect(skillpress(search, { cwd }).stderr).toContain("lists no plugins");
    expect(skillpressJson(search, { cwd: join(cwd, "dist/sources") }).json.error.code).toBe("plugins-not-allowed");
    writeFiles(cwd, { "skillpress.yaml": config("./.primes/@kit/plugins/a.mjs") });
    expect(skillpressJson(search, { cwd }).json.error.code).toBe("plugins-not-allowed");
    expect(Object.keys(readTree(cwd)).filter((path) => path.endsWith("/ran"))).toEqual([]);
  });

  test("init hands the flag on to the scripts and the workflow, and warns of a script without it", () => {
    const cwd = repoWith(TELLTALE, { "package.json": '{"scripts": {"check": "skillpress check"}}' });
    const { warnings } = skillpressJson(["init", "--plugins"], { cwd }).json;
    expect(JSON.parse(read(cwd, "package.json")).scripts.build).toBe("skillpress build --plugins");
    expect(read(cwd, ".github/workflows/skillpress.yml")).toContain("skillpress pack --plugins");
    expect(warnings).toEqual([{ code: "plugins-not-run", message: expect.stringContaining('"check" script') }]);
  });
});

describe("loading", () => {
  test("takes packages from the repo, CommonJS, lists and classes, and keeps their logs off stdout", () => {
    const root = repoWith(
      `class A { name = "a"; #text = "private"; emit() { console.log("hello"); return [["a.txt", this.#text]]; } }
      export default [new A(), ${emitting("b", '"b"')}];`,
      {
        "skillpress.yaml": config("./plugins/a.mjs", "./plugins/c.cjs", "@acme/d"),
        "plugins/c.cjs": `module.exports = ${emitting("c", '"c"')};`,
        "node_modules/@acme/d/package.json": '{"type": "module", "exports": {"import": "./d.js"}}',
        "node_modules/@acme/d/d.js": `export default ${emitting("d", '"d"')};`,
      },
    );
    const { json, stderr } = skillpressJson(["build", root, "--plugins"], { input: "" });
    expect([json.ok, stderr]).toEqual([true, "hello\n"]);
    expect(["a", "b", "c", "d"].map((name) => read(root, `dist/${name}.txt`))).toEqual(["private", "b", "c", "d"]);
  });

  test.each([
    ["export default {", "plugin-failed", "failed to load"],
    ['throw new Error("no oven")', "plugin-failed", "no oven"],
    ["export const name = 'a'", "invalid-plugin", "default export"],
    ["export default () => ({})", "invalid-plugin", "exports a function"],
    ["export default { name: 'My Plugin', emit() {} }", "invalid-plugin", "needs a name"],
    ["export default { name: 'a', emitt() {} }", "invalid-plugin", "no hook"],
    ["export default { name: 'a', emit: [] }", "invalid-plugin", "no function as emit"],
    ["export default { name: 'a', cacheKey: 1, emit() {} }", "invalid-plugin", "cacheKey"],
    ["const a = { name: 'a', emit() {} }; export default [a, a]", "invalid-plugin", "second"],
  ])("refuses %s", async (code, expected, words) => {
    const message = expect.stringMatching(`^skillpress.yaml:2: The plugin ./plugins/a.mjs .*${words}`);
    await expect(build({ root: repoWith(code), plugins: true })).rejects.toMatchObject({ code: expected, message });
  });

  test.each([
    ["./plugins/a", "with its extension"],
    ["plugins/a.mjs", "Write ./plugins/a.mjs"],
    ["not-installed", "Install the package"],
  ])("says why it cannot find %s", async (entry, words) => {
    const root = repoWith("", { "skillpress.yaml": config(entry) });
    const refusal = { code: "plugin-not-found", hint: expect.stringContaining(words) };
    await expect(build({ root, plugins: true })).rejects.toMatchObject(refusal);
  });

  test("a hook that throws is named, and the build folder stays as it was", () => {
    const cwd = repoWith(`export default ${emitting("a", '"a"')}`);
    skillpress(["build", "--plugins"], { cwd });
    const before = readTree(join(cwd, "dist"));
    writeFiles(cwd, { "plugins/a.mjs": 'export default { name: "oven", transform() { throw new Error("cold"); } }' });
    for (const more of [[], ["--keep-going"]]) {
      const { status, json } = skillpressJson(["build", "--plugins", ...more], { cwd });
      expect(status).toBe(1);
      expect(json.diagnostics).toMatchObject([{ rule: "plugin/failed", message: expect.stringMatching(/oven.*cold/) }]);
      expect(readTree(join(cwd, "dist"))).toEqual(before);
    }
  });
});

describe("edits to a plugin", () => {
  const PLUGIN = `import { first } from "./first.mjs";
    import second from "./second.cjs";
    export default {
      name: "a", cacheKey: "1", collect: () => first + second,
      emit: ({ collected }) => [["a.txt", [...collected.values()].join()]],
    };`;
  const HELPERS = {
    ".gitignore": "shared/\n",
    "plugins/first.mjs": 'export { first } from "../shared/deep.mjs";',
    "shared/deep.mjs": 'export const first = "1";',
    "plugins/second.cjs": 'module.exports = require("./value.json");',
    "plugins/value.json": '"2"',
  };
  const EDITS: [Files, string][] = [
    [{ "shared/deep.mjs": 'export const first = "3";' }, "32"],
    [{ "plugins/value.json": '"4"' }, "34"],
    [{ "plugins/a.mjs": PLUGIN.replace("first + second", "second + first") }, "43"],
  ];

  test("rebuild, however deep the import and whatever the folder's name", () => {
    const cwd = repoWith(PLUGIN, HELPERS, "Anna's R&D #1");
    for (const [files, expected] of [[{}, "12"], ...EDITS] as typeof EDITS) {
      writeFiles(cwd, files);
      expect(skillpress(["build", "--plugins"], { cwd }).status).toBe(0);
      expect(read(cwd, "dist/a.txt")).toBe(expected);
    }
  });

  test("rebuild, however late the module loader's thread is heard", () => {
    const cwd = repoWith(PLUGIN, HELPERS);
    const env = { NODE_OPTIONS: `--require ${JSON.stringify(join(PROJECT_ROOT, "test/support/late-messages.cjs"))}` };
    for (const [files, expected] of [[{}, "12"], EDITS[0]] as typeof EDITS) {
      writeFiles(cwd, files);
      expect(skillpress(["build", "--plugins"], { cwd, env }).status).toBe(0);
      expect(read(cwd, "dist/a.txt")).toBe(expected);
    }
  });

  test("rebuild under --watch, in CommonJS that a failed load had reached", async () => {
    const root = repoWith(`import "./gone.mjs";\n${PLUGIN}`, HELPERS);
    const session = startWatch(root, ["--plugins", "--json"]);
    expect((await session.until()).ok).toBe(false);
    writeFiles(root, { "plugins/gone.mjs": "" });
    await session.until(({ ok }) => ok);
    writeFiles(root, { "plugins/second.cjs": 'module.exports = "7";' });
    await session.until(({ ok, changed }) => ok && changed.includes("plugins/second.cjs"));
    expect(read(root, "dist/a.txt")).toBe("17");
  });

  test("rebuild under --watch, which outlives a broken plugin and follows the list", async () => {
    const root = repoWith(PLUGIN, HELPERS);
    const session = startWatch(root, ["--plugins", "--json"]);
    await session.until();
    for (const [files, expected] of EDITS) {
      writeFiles(root, files);
      await session.until(({ ok, changed }) => ok && changed.includes(Object.keys(files)[0]));
      expect(read(root, "dist/a.txt")).toBe(expected);
    }
    rmSync(join(root, "shared/deep.mjs"));
    expect((await session.until(({ ok }) => !ok)).error.code).toBe("plugin-failed");
    writeFiles(root, { "shared/deep.mjs": 'export const first = "5";' });
    await session.until(({ ok }) => ok);
    expect(read(root, "dist/a.txt")).toBe("45");

    writeFiles(root, { "b.mjs": `export default ${emitting("b", '"b"')}`, "skillpress.yaml": config("./b.mjs") });
    await session.until(({ files }) => files?.removed === 1);
    expect(read(root, "dist/b.txt")).toBe("b");
    expect((await session.stop()).status).toBe(0);
  });
});

describe("findings", () => {
  const PLUGIN = `export default {
    name: "house",
    transform: ({ text }) => [{ start: text.indexOf("\\n# "), end: text.indexOf("\\n# "), text: "\\nOne.\\n\\nTwo.\\n" }],
    collect: ({ text }) => [...text.matchAll(/utilise/g)].map(({ index }) => [index, text.slice(0, index).split("\\n").length]),
    *validate({ collected }) {
      for (const [file, places] of collected) for (const [start, line] of places) {
        const fix = [{ start, end: start + 7, text: "use" }];
        yield { file, line, rule: "wordy", severity: "error", message: "Write use.", fix };
      }
    },
  };`;
  const PATH = "skills/deploy/SKILL.md";
  const wordy = (before = "") => skill("deploy", { body: `# Deploy\n\n${before}Always utilise the script.\n` });
  const findings = async (files: Files, options = {}) => {
    const { diagnostics } = await check({ root: repoWith(PLUGIN, files), plugins: true, ...options });
    return diagnostics.map(({ rule, severity, line }) => `${rule} ${severity} ${line}`);
  };

  test("point at the author's line, and obey --rule, the configuration and comments", async () => {
    const levels = (rules: string) => `${config("./plugins/a.mjs")}check: {rules: {${rules}}}\n`;
    expect(await findings({ [PATH]: wordy() })).toEqual(["plugin/wordy error 8"]);
    expect(await findings({ [PATH]: wordy() }, { rules: ["plugin/wordy"] })).toEqual(["plugin/wordy error 8"]);
    expect(await findings({ [PATH]: wordy() }, { rules: ["link"] })).toEqual([]);
    const lowered = { [PATH]: wordy(), "skillpress.yaml": levels("plugin/wordy: note") };
    expect(await findings(lowered)).toEqual(["plugin/wordy note 8"]);
    expect(await findings(lowered, { plugins: false })).toEqual([]);
    expect(await findings({ [PATH]: wordy(), "skillpress.yaml": levels("plugin: off") })).toEqual([]);
    expect(await findings({ [PATH]: wordy("<!-- skillpress-disable-next-line plugin/wordy -->\n") })).toEqual([]);
  });

  test("go into the baseline, and are fixed in the author's text", () => {
    const cwd = repoWith(PLUGIN, { [PATH]: wordy() });
    const status = (...flags: string[]) => skillpress(["check", "--plugins", ...flags], { cwd }).status;
    expect([status(), status("--update-baseline"), status()]).toEqual([1, 0, 0]);
    skillpress(["check", "--no-plugins", "--update-baseline"], { cwd });
    expect(status()).toBe(0);
    rmSync(join(cwd, "skillpress-baseline.json"));
    expect(status("--fix")).toBe(0);
    expect(read(cwd, PATH)).toBe(wordy().replace("utilise", "use"));
  });

  test("a plugin's failure cannot be switched off or accepted", async () => {
    const root = repoWith('export default { name: "oven", validate() { throw new Error("cold"); } }', {
      "skillpress.yaml": `${config("./plugins/a.mjs")}check: {rules: {plugin: off}}\n`,
    });
    for (const updateBaseline of [true, false]) {
      const { ok, diagnostics } = await check({ root, plugins: true, updateBaseline });
      expect([ok, diagnostics.map(({ rule }) => rule)]).toEqual([false, ["plugin/failed"]]);
    }
  });

  test("pack takes a transformed source for current, and an edited one for stale", () => {
    const cwd = repoWith(PLUGIN);
    skillpress(["build", "--plugins"], { cwd });
    const stale = () => skillpressJson(["pack", "--plugins"], { cwd }).json.stale_sources;
    expect(stale()).toEqual([]);
    writeFiles(cwd, { [PATH]: wordy() });
    expect(stale()).toEqual([PATH]);
  });
});

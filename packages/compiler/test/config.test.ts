import { loadSettings } from "@skillpress/compiler/config";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { stringify } from "yaml";
import { pluginName } from "../src/config/plugin-name.ts";
import { configJsonSchema } from "../src/config/schema.ts";

function load(files: Record<string, string | Buffer>, options = {}) {
  return loadSettings((path) => (path in files ? Buffer.from(files[path] ?? "") : undefined), "My Skills", options);
}

const configured = (text: string | Buffer, options = {}) => load({ "skillpress.yaml": text }, options);

const EVERY_KEY = `name: "@kitchen"
version: 1.10
description: >
  Stocks and
  sauces.
license: MIT
dependencies:
  "@pantry": 1.20
include: [docs/]
exclude: ["*.draft.md", 2024]
parser: remark
budgets: {summary: 10, core: 40, section: 500, index: none}
`;

describe("skillpress.yaml", () => {
  it("is optional, with a note about the folder's name", async () => {
    const { settings, diagnostics } = await load({});
    expect(settings).toEqual({
      pack: { name: "@my-skills", version: "0.0.0", description: "", dependencies: {} },
      include: [],
      exclude: [],
      sectionTokens: 1000,
      ceilings: { summary: 40, core: 200 },
      indexBudget: 8000,
      layout: "prime",
      parser: "native",
      pinSets: [],
      plugins: [],
      outputs: [],
      host: "claude-code",
    });
    expect(diagnostics).toMatchObject([{ rule: "input/unnamed-pack", severity: "note" }]);
  });

  it.each([
    ["a clean file", EVERY_KEY],
    ["a BOM and CRLF", `\ufeff${EVERY_KEY.replaceAll("\n", "\r\n")}`],
    ["UTF-16", Buffer.from(`\ufeff${EVERY_KEY}`, "utf16le")],
  ])("gives every key from %s", async (_, text) => {
    expect(await configured(text)).toEqual({
      settings: {
        pack: {
          name: "@kitchen",
          version: "1.10",
          description: "Stocks and sauces.",
          license: "MIT",
          dependencies: { "@pantry": "1.20" },
        },
        include: ["docs/"],
        exclude: ["*.draft.md", "2024"],
        sectionTokens: 500,
        ceilings: { summary: 10, core: 40 },
        indexBudget: "none",
        layout: "prime",
        parser: "remark",
        pinSets: [],
        plugins: [],
        outputs: [],
        host: "claude-code",
      },
      diagnostics: [],
    });
  });

  it.each(["name: kitchen", "name: @kitchen", "name: kitchen #ours", "name: kitchen\nexclude:\nbudgets:\n  core:"])(
    "reads %j as it was meant",
    async (text) => {
      expect(await configured(text)).toMatchObject({ settings: { pack: { name: "@kitchen" } }, diagnostics: [] });
    },
  );

  it("may end in .yml, and warns when both exist", async () => {
    expect((await load({ "skillpress.yml": "name: b" })).settings.pack.name).toBe("@b");
    expect(await load({ "skillpress.yaml": "name: a", "skillpress.yml": "name: b" })).toMatchObject({
      settings: { pack: { name: "@a" } },
      diagnostics: [{ rule: "input/duplicate-config", severity: "warning" }],
    });
  });

  it.each([
    ["name: a\nexlude: [x]", 2, 'Did you mean "exclude"?'],
    ["Name: a", 1, 'Did you mean "name"?'],
    ["budgets:\n  core: 99\n  sumary: 20", 3, 'Did you mean "summary"?'],
    ["index-budget: 4000", 1, 'Did you mean "index" under "budgets"?'],
    ["budgets:\n  everything: 1", 2, "The keys here are summary, core, section and index."],
    ["constructor: 1", 1, expect.stringContaining("The keys here are name, ")],
  ])("rejects the unknown key in %j", async (text, line, hint) => {
    expect((await configured(text)).diagnostics).toMatchObject([
      { rule: "input/unknown-config-key", severity: "error", file: "skillpress.yaml", line, hint },
    ]);
  });

  it.each([
    ["budgets:\n  summary: 9", 2, '"budgets.summary" must be a whole number of tokens, at least 10.'],
    ["budgets:\n  core: 1.5", 2, '"budgets.core" must be a whole number of tokens, at least 40.'],
    ["budgets:\n  index: lots", 2, 'or "none"'],
    ["budgets:\n  index: 0", 2, 'or "none"'],
    ["budgets: 200", 1, '"budgets" must be a mapping'],
    ["parser: fast", 1, '"parser" must be "native" or "remark".'],
    ["include: docs", 1, '"include" must be a list of patterns'],
    ["exclude:\n  - a\n  - {b: c}", 3, '"exclude[1]" must be a pattern'],
    ['version: ""', 1, '"version" must be text.'],
    ['version: 1\nname: "@org/pkg"', 2, '"@org/pkg" cannot be the name of a pack.'],
    ["dependencies:\n  a b: 1", 2, '"a b" cannot be the name of a pack.'],
    ["name: a\nname: b", 2, "given twice"],
    ["- a", 1, "cannot be read"],
    [Buffer.from("name: a\ndescription: caf\xe9", "latin1"), 2, "not valid UTF-8"],
  ])("says what is wrong with %j", async (text, line, message) => {
    expect((await configured(text)).diagnostics).toMatchObject([
      { rule: "input/invalid-config", severity: "error", line, message: expect.stringContaining(message) },
    ]);
  });

  it("reports every fault at once, and still applies the sound keys", async () => {
    const { settings, diagnostics } = await configured("nme: a\nparser: x\nexclude: [old/]");
    expect(diagnostics.map(({ line }) => line).sort()).toEqual([1, 2]);
    expect(settings.exclude).toEqual(["old/"]);
  });

  it("answers any value of any key with settings and diagnostics", async () => {
    const keys = fc.constantFrom(...Object.keys(configJsonSchema().properties as object), "core", "__proto__");
    const values = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.dictionary(keys, fc.jsonValue({ maxDepth: 1 })));
    await fc.assert(
      fc.asyncProperty(fc.dictionary(keys, values), async (data) => {
        const { settings, diagnostics } = await configured(stringify(data));
        expect(settings.pack.name).toMatch(/^@[^/\s]+$/);
        expect(settings.ceilings.core).toBeGreaterThanOrEqual(40);
        for (const found of diagnostics) expect(found.hint).toBeTruthy();
      }),
      { seed: 1, numRuns: 200 },
    );
  });

  it("has a JSON Schema that describes every key and admits no other", () => {
    const schema = configJsonSchema();
    expect(schema).toMatchObject({
      additionalProperties: false,
      properties: { budgets: { additionalProperties: false, properties: { core: { minimum: 40, default: 200 } } } },
    });
    for (const key of Object.values(schema.properties as object)) expect(key.description).toMatch(/\.$/);
  });
});

describe("the pack's name and version", () => {
  const sources = Object.entries({
    "skillpress.yaml": "name: config\nversion: 1",
    "pack.yaml": 'name: "@the_pack"\nversion: 2.0',
    ".claude-plugin/plugin.json": '\ufeff{"name": "My Plugin", "version": "3"}',
    "package.json": '{"name": "@org/pkg", "version": "4", "dependencies": {"zod": "4"}}',
  });

  it.each([
    [0, "@config", "1"],
    [1, "@the_pack", "2.0"],
    [2, "@my-plugin", "3"],
    [3, "@org-pkg", "4"],
  ])("come from source %i when none is before it", async (index, name, version) => {
    const { settings, diagnostics } = await load(Object.fromEntries(sources.slice(index)));
    expect(settings.pack).toEqual({ name, version, description: "", dependencies: {} });
    expect(diagnostics).toEqual([]);
  });

  it("are each found on their own", async () => {
    const files = { "pack.yaml": "license: MIT\ndependencies: {'@a': ^1}", "package.json": '{"version": "4"}' };
    expect((await load(files, { name: "@厨房" })).settings.pack).toMatchObject({
      name: "@厨房",
      version: "4",
      license: "MIT",
      dependencies: { "@a": "^1" },
    });
  });

  it("yield to options, as the parser and index budget do", async () => {
    const options = { name: "flag", version: "9", parser: "native", indexBudget: 500 };
    expect((await configured(EVERY_KEY, options)).settings).toMatchObject({
      pack: { name: "@flag", version: "9" },
      parser: "native",
      indexBudget: 500,
    });
  });

  it.each([
    ["pack.yaml", "name: [a"],
    [".claude-plugin/plugin.json", '{"name": "a",}'],
    ["package.json", "[]"],
  ])("pass over an unreadable %s with a warning", async (file, text) => {
    expect(await load({ [file]: text })).toMatchObject({
      settings: { pack: { name: "@my-skills" } },
      diagnostics: [{ rule: "input/unreadable-manifest", severity: "warning", file }, { severity: "note" }],
    });
  });

  it.each(["", "@", "@org/pkg", "two words", ".."])("refuse the option %j as wrong usage", async (name) => {
    await expect(load({}, { name })).rejects.toMatchObject({ code: "invalid-name", exitCode: 2 });
  });
});

it("uses remark for remark plugins", async () => {
  expect((await load({}, { remarkPlugins: [() => undefined] })).settings.parser).toBe("remark");
});

it("takes a plugin's name only where there is a usable one", () => {
  const texts = ['\ufeff{"name": "db"}', '{"name": {}}', '{"name": "!"}', "null", "{"];
  expect(texts.map((text) => pluginName(Buffer.from(text)))).toEqual([
    "db",
    undefined,
    undefined,
    undefined,
    undefined,
  ]);
});

import { join } from "node:path";
import { readCases } from "@skillpress/runtime/evaluate/cases";
import { describe, expect, it } from "vitest";
import { type Files, readTree, tempRepo } from "./support/repo.ts";
import { skillpressJson } from "./support/run.ts";

/** A name, how it changes a clean text, and the findings that it earns. */
type Form = [name: string, save: (text: string) => string | Buffer, rule?: string];

const utf16 = (text: string) => Buffer.from(text, "utf16le");
const swap = (from: string | RegExp, to: string) => (text: string) => text.replaceAll(from, to);
const curly = swap(/"([^"\n]*)"/g, "“$1”");
const LOOKALIKE = "frontmatter/lookalike-character";
const NOT_FIRST = "frontmatter/not-first";

const ANY_FILE: Form[] = [
  ["CRLF", swap("\n", "\r\n")],
  ["CR", swap("\n", "\r")],
  ["mixed line ends", (text) => text.replace("\n", "\r\n")],
  ["no final newline", (text) => text.trimEnd()],
  ["blank lines at the end", (text) => `${text}\n \n`],
  ["a BOM", (text) => `\ufeff${text}`, "input/byte-order-mark"],
  ["two BOMs", (text) => `\ufeff\ufeff${text}`, "input/byte-order-mark"],
  ["UTF-16LE", (text) => utf16(`\ufeff${text}`), "input/utf-16"],
  ["UTF-16BE", (text) => utf16(`\ufeff${text}`).swap16(), "input/utf-16"],
  ["UTF-16LE without a BOM", utf16, "input/utf-16"],
  ["UTF-16BE without a BOM", (text) => utf16(text).swap16(), "input/utf-16"],
];
const ANY_YAML: Form[] = [
  ["trailing blanks", swap(/(:.*|---)$/gm, "$1 \t")],
  ["a tab after each colon", swap(": ", ":\t")],
  ["no-break spaces after colons", swap(": ", ":\u00a0"), LOOKALIKE],
  ["no-break spaces as indentation", swap(/^ {2}/gm, "\u00a0\u00a0"), LOOKALIKE],
  ["trailing no-break spaces", swap(/(:.*)$/gm, "$1\u00a0"), LOOKALIKE],
  ["a zero-width space before each key", swap(/^(?=[a-z]+:)/gm, "\u200b"), LOOKALIKE],
  ["a zero-width space before each colon", swap(":", "\u200b:"), LOOKALIKE],
  ["curly quotes", curly, LOOKALIKE],
  ["wide colons", swap(/^( *\w+): /gm, "$1："), LOOKALIKE],
];
const FRONTMATTER: Form[] = [
  ...ANY_FILE,
  ...ANY_YAML,
  ["wide commas", swap('", ', '"，'), LOOKALIKE],
  ["no space after a colon", swap("description: ", "description:"), "frontmatter/unquoted-value"],
  ["a blank line first", (text) => `\n${text}`, NOT_FIRST],
  ["a language after the hyphens", (text) => text.replace("---", "---yaml"), LOOKALIKE],
  ["indented keys", (text) => text.replace(/\n(?=.*\n---)(?!---)/gs, "\n  ")],
  ["an indented block", (text) => `  ${text.replace(/\n(?=.*---)/gs, "\n  ")}`, LOOKALIKE],
  ["a fence around the block", (text) => `\`\`\`yaml\n${text.replace("\n---", "\n---\n```")}`, NOT_FIRST],
  ["a zero-width space first", (text) => `\u200b${text}`, NOT_FIRST],
  ["a garbled BOM", (text) => `ï»¿${text}`, LOOKALIKE],
  ["long dashes", swap("---", "—"), LOOKALIKE],
  ["four hyphens", swap("---", "----"), LOOKALIKE],
  ["a no-break space after the hyphens", swap("---", "---\u00a0"), LOOKALIKE],
  ["dots to close", swap("\n---", "\n..."), LOOKALIKE],
];
const ANY_JSON: Form[] = [
  ...ANY_FILE,
  ["comments", (text) => `// Ours\n/* Two\n   lines */\n${text.replaceAll("\n", " // why\n")}`],
  ["trailing commas", swap(/"(\s*[\]}])/g, '",$1')],
  ["a fence among prose", (text) => `Here it is:\n\n\`\`\`json\n${text}\`\`\`\nAnything else?\n`],
  ["an indented fence of tildes", (text) => `~~~\n${text}~~~\n`.replace(/^/gm, "  ")],
  ["curly quotes", curly],
  ["no-break spaces", swap(": ", ":\u00a0")],
  ["wide punctuation", (text) => text.replaceAll('": ', '"：').replaceAll('",', '"，')],
  ["capital keys", (text) => text.replace(/"\w+":/g, (key) => key.toUpperCase())],
];

const SKILL = `---\nname: NAME\ndescription: Ships the café app, 部署.\ntags: ["ops", "release"]\nmetadata:\n  domain: cooking\n---\n\n# Deploy\n\nNever ship on Friday.\n`;
const ATOM = `---\nid: "@k/NAME"\nkind: method\ndescription: Make a café stock.\nsteps:\n  - Blanch\n  - Strain\nrequires: ["@k/salt", "@k/water"]\n---\n\nSimmer.\n`;
const PRIME = `rule Boil {\n  id: "@k/NAME"\n  description: "Keeps a café stock clear."\n  claim: "Never boil, ever."\n  severity: high\n  related: ["@k/salt", "@k/water"]\n}\n`;
const CONFIG = `name: "@k"\nversion: 1.2.0\nexclude:\n  - "water/"\nbudgets:\n  summary: 10\n`;
const plainSkill = (name: string) =>
  `---\nname: ${name}\ndescription: Adds ${name} to a pot, a little at a time, until the taste is right.\n---\nAdd it.\n`;
const BASE = {
  "skillpress.yaml": 'name: "@k"\n',
  "salt/SKILL.md": plainSkill("salt"),
  "water/SKILL.md": plainSkill("water"),
};

function build(files: Files, ...flags: string[]) {
  const root = tempRepo({ ...BASE, ...files });
  const { json, status } = skillpressJson(["build", "--no-cache", ...flags], { cwd: root });
  return { root, status, diagnostics: json.diagnostics, read: () => readTree(join(root, "dist")) };
}

const withoutFindings = (forms: Form[]) => forms.map(([name, save]): Form => [name, save]);
const capitalKeys = (text: string) => text.replace(/^ *[a-z](?=\w*:)/gm, (letter) => letter.toUpperCase());

describe.each([
  ["a SKILL.md", "NAME/SKILL.md", SKILL, FRONTMATTER],
  ["a typed atom", "NAME.md", ATOM, [...FRONTMATTER, ["capital keys", capitalKeys]]],
  [
    "a .prime file",
    "NAME.prime",
    PRIME,
    [
      ...withoutFindings([...ANY_FILE, ...ANY_YAML]),
      ["semicolons", swap(/(["\]])$/gm, "$1;")],
      ["tabs", swap("  ", "\t")],
      ["single quotes", swap('"', "'")],
      ["wide commas", swap('", ', '"，')],
      ["capital keys", capitalKeys],
      ["a fence", (text) => `\`\`\`prime\n${text}\`\`\`\n`],
    ],
  ],
] as [string, string, string, Form[]][])("%s", (_, path, clean, forms) => {
  // One build holds every form, each under a name of its own.
  const named = (text: string, index: number) => text.replace("NAME", `form${index + 101}`);
  const { diagnostics, read } = build(
    {
      [named(path, -1)]: named(clean, -1),
      ...Object.fromEntries(forms.map(([, save], index) => [named(path, index), save(named(clean, index))])),
    },
    "--keep-going",
  );
  const dist = read();
  const atomOf = (index: number) => {
    const name = named("NAME", index);
    const { q, source, content_hash, ...atom } = JSON.parse(dist["manifest.json"]).atoms.find(
      ({ id }) => id === `@k/${name}`,
    );
    return JSON.stringify([atom, Object.values(atom.projection).map((file) => dist[file])]).replaceAll(name, "NAME");
  };

  it.each(forms.map(([name, , rule], index) => ({ name, rule, index })))("with $name", ({ rule, index }) => {
    const rules = diagnostics.filter(({ file }) => file === named(path, index)).map((found) => found.rule);
    expect([...new Set(rules)]).toEqual(rule ? [rule] : []);
    expect(atomOf(index)).toBe(atomOf(-1));
  });
});

describe("the configuration", () => {
  const checksums = (config: string | Buffer) => build({ "skillpress.yaml": config }).read().SHA256SUMS;
  const wanted = checksums(CONFIG);
  // Forms that can share a file do, since each run is a whole build.
  it.each([
    ["UTF-16 and CRLF", utf16(CONFIG.replaceAll("\n", "\r\n"))],
    ["a BOM, tabs and curly quotes", `\ufeff${curly(CONFIG).replaceAll("  ", "\t")}`],
    ["a fence", `\`\`\`yaml\n${CONFIG}\`\`\`\n`],
    ["no-break spaces", CONFIG.replaceAll(" ", "\u00a0")],
    ["wide colons and zero-width spaces", CONFIG.replaceAll(": ", "：").replace(/^(?=\w)/gm, "\u200b")],
  ])("with %s", (_, config) => expect(checksums(config)).toBe(wanted));
});

describe("what cannot be read", () => {
  const text = plainSkill("x");
  const cases = [
    ["a/SKILL.md", Buffer.from(`${text}café\n`, "latin1"), 6, /0xE9.*Windows-1252/],
    ["b/SKILL.md", Buffer.concat([Buffer.from(text), utf16("More text\r\n")]), 6, /goes on in UTF-16/],
    ["c/SKILL.md", utf16(`\ufeff${text}`).subarray(0, -1), 5, /cut short/],
    ["d/SKILL.md", Buffer.from([...text].map((letter) => `${letter}\0\0\0`).join("")), 1, /UTF-32/],
    ["e/SKILL.md", `{\\rtf1\\ansi ${text}}`, 1, /rich text/],
    ["f/SKILL.md", text.replace("name: x", "metadata:\n\ta: b"), 3, /tabs/i],
    ["g/SKILL.md.txt", text, 1, /not read as a skill/],
    ["j.md", ATOM.replace("kind: ", "kind:\t").replace("steps:", "steps: ["), 6, /cannot be read/],
    ["h.prime", Buffer.from(PRIME, "latin1"), 3, /0xE9/],
    ["i.md", Buffer.from(ATOM, "latin1"), 4, /0xE9/],
  ] as const;
  const { diagnostics } = build(Object.fromEntries(cases.map(([file, content]) => [file, content])));

  it.each(cases)("%s gets its line, cause and fix", (file, _, line, cause) => {
    const finding = { file, line, message: expect.stringMatching(cause), hint: expect.any(String) };
    expect(diagnostics).toContainEqual(expect.objectContaining(finding));
  });
});

describe("lists that are given to a command", () => {
  const { root } = build({});
  const run = (files: Files, ...args: string[]) =>
    skillpressJson([...args, "--dir", join(root, "dist")], { cwd: tempRepo({ "app.ts": "x\n", ...files }) }).json;

  it("reads nominations in every form", () => {
    const entry = (anchor: string) => ({ anchor, evidence: "app.ts:1", signal: "café" });
    const yaml = (anchor: string) => `nominations:\n  - anchor: "${anchor}"\n    evidence: [app.ts]\n`;
    const texts = [
      ...ANY_JSON.map(([, save], index) => save(`${JSON.stringify([entry(`json-${index}`)], null, 2)}\n`)),
      ...[...ANY_FILE, ...ANY_YAML].map(([, save], index) => save(yaml(`yaml-${index}`))),
    ];
    const files = Object.fromEntries(texts.map((text, index) => [`${index}.txt`, text]));
    const result = run(files, "pin", ...Object.keys(files).flatMap((file) => ["--nominations", file]));
    expect(result.error).toBeUndefined();
    // No such anchors exist, so each comes back as it was read.
    expect(result.dropped.map(({ anchor }) => anchor).sort()).toEqual(
      [
        ...ANY_JSON.map((_, index) => `json-${index}`),
        ...[...ANY_FILE, ...ANY_YAML].map((_, index) => `yaml-${index}`),
      ].sort(),
    );
  });

  it.each(["* msw\n* redis\n", "1. msw\r\n2. redis", "// Ours\n[“msw”, “redis”,]"])(
    "reads the signals %j",
    (signals) => {
      const nominations = '{"anchor": "@k/salt", "evidence": "app.ts:1", "signal": "msw"}';
      expect(
        run({ signals, nominations }, "pin", "--nominations", "nominations", "--signals", "signals").uncovered,
      ).toEqual(["redis"]);
    },
  );

  it("reads queries in every form", () => {
    const cases = [
      { query: "add salt, café", relevant: ["salt"] },
      { query: "http://water", relevant: ["water"] },
    ];
    const [lines, list] = [cases.map((one) => JSON.stringify(one, null, 1)).join("\n"), JSON.stringify(cases, null, 1)];
    for (const [name, save] of ANY_JSON) {
      for (const text of [lines, list])
        expect(readCases(Buffer.from(save(`${text}\n`)), "q"), name).toMatchObject(cases);
    }
  });
});

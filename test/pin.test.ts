import { cpSync, existsSync, readFileSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { readPins, writePins } from "@skillpress/model/formats/pins";
import { readNominations, readSignals } from "@skillpress/offline/pin/read-lists";
import { validateNominations } from "@skillpress/offline/pin/validate";
import { Build } from "@skillpress/runtime/build";
import fc from "fast-check";
import { beforeAll, describe, expect, it } from "vitest";
import { examplePath } from "./support/corpora.ts";
import { git } from "./support/git.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpress, skillpressJson } from "./support/run.ts";

const TIME = "unit-testing/references/time.md";
const PROJECT = {
  "package.json": '{\n  "devDependencies": {\n    "msw": "^2.0.0"\n  }\n}\n',
  "src/retry.ts": "export const wait = (ms) =>\r\n  new Promise((done) => setTimeout(done, ms));\r\n",
};
const nominate = (anchor, fields = {}) => ({ anchor, evidence: "src/retry.ts:2", signal: "timers", ...fields });
const cards = (anchors, body) => `---\nindex:\n${anchors.map((name) => `  - anchor: ${name}\n`).join("")}---\n${body}`;

/** The example corpus, and a skill whose cards and markers disagree. */
function buildCorpus() {
  const root = tempRepo({
    "odd/SKILL.md": skill("odd"),
    "odd/references/a.md": cards(
      ["shared", "unmarked", "heading-only"],
      "# A\n\n## S\n[ref: #shared]\n\nA.\n\n## C\n[ref: #cardless]\n\nC.\n\n## Heading only\n\n```\n[ref: #heading-only]\n```\n",
    ),
    "odd/references/b.md": cards(["shared"], "# B\n\n## S\n[ref: #shared]\n\nB.\n"),
  });
  cpSync(examplePath("cards"), root, { recursive: true });
  expect(skillpress(["build", root, "--out", join(root, "dist")]).status).toBe(0);
  return { root, dist: join(root, "dist") };
}

let dist: string;
beforeAll(() => {
  ({ dist } = buildCorpus());
});

describe("validation", () => {
  const project = tempRepo({ ...PROJECT, "../outside.ts": "x\n" });
  const validate = (nominations, signals = []) =>
    validateNominations(new Build(dist), {
      project,
      nominations: readNominations(JSON.stringify(nominations), "n.json"),
      signals,
    });

  it("collapses every spelling of an anchor, and pins ids where there are no cards", () => {
    const anchor = "time-fake-timers";
    const spellings = [anchor, `#${anchor}`, `[ref: #${anchor}]`, `${TIME}#${anchor}`, anchor.toUpperCase()];
    const { pinned, dropped } = validate([
      ...[...spellings, `@testing/unit-testing--time--${anchor}`, "@testing/odd"].map((typed) => nominate(typed)),
      nominate("shared", { file: "references/b.md" }),
    ]);
    expect(dropped).toEqual([]);
    expect(pinned.map(({ file, anchor }) => [file, anchor])).toEqual([
      ["odd/SKILL.md", "@testing/odd"],
      ["odd/references/b.md", "shared"],
      [TIME, anchor],
    ]);
  });

  it.each([
    ["time-fake-timer", {}, 'Did you mean "time-fake-timers"?'],
    ["unmarked", {}, "no marker"],
    ["heading-only", {}, "no marker"],
    ["cardless", {}, "no card declares it"],
    ["odd/references/a.md#cardless", {}, "no card declares it"],
    ["shared", {}, "odd/references/a.md and odd/references/b.md"],
    ["", {}, "no anchor"],
    ["time-fixed-date", { file: "odd/references/a.md" }, `declared in ${TIME}`],
    ["time-fixed-date", { evidence: undefined }, "no evidence"],
    ["time-fixed-date", { evidence: "src/retry.ts" }, "file:line"],
    ["time-fixed-date", { evidence: "src/retry.ts:3" }, "which has 2 lines"],
    ["time-fixed-date", { evidence: "src/retry.ts:0" }, "line 0"],
    ["time-fixed-date", { evidence: "src/retry.ts:1-9" }, "line 9"],
    ["time-fixed-date", { evidence: "src:1" }, "does not exist"],
    ["time-fixed-date", { evidence: "../outside.ts:1" }, "outside the project"],
  ])("drops %j with %j", (anchor, fields, reason) => {
    expect(validate([nominate(anchor, fields)], ["timers"])).toEqual({
      pinned: [],
      dropped: [{ anchor, reason: expect.stringContaining(reason) }],
      uncovered: ["timers"],
    });
  });

  it.skipIf(process.platform === "win32")("takes no evidence through a link that leaves the project", () => {
    symlinkSync(join(project, "../outside.ts"), join(project, "link.ts"));
    expect(validate([nominate("time-fixed-date", { evidence: "link.ts:1" })]).pinned).toEqual([]);
  });

  it("reads evidence in the forms that agents write", () => {
    const forms = ["./src\\retry.ts:1-2", "`src/retry.ts:2:5`", "src/retry.ts#L2", `${project}/src/retry.ts:1 (wait)`];
    const evidences = [...forms, ["gone.ts:1", "package.json:3"], { file: "package.json", line: 3 }];
    expect(validate(evidences.map((evidence) => nominate("time-fixed-date", { evidence }))).dropped).toEqual([]);
  });

  it("counts a duplicate's signal as covered", () => {
    const nominations = [nominate("time-fixed-date"), nominate("time-fixed-date", { signal: "Clock" })];
    expect(validate(nominations, ["TIMERS", "clock", "redis"]).uncovered).toEqual(["redis"]);
  });
});

describe("lists", () => {
  const row = JSON.stringify(nominate("a"));
  const yaml = "anchor: a\n  evidence: src/retry.ts:2\n  signal: timers\n";

  it.each([
    `[${row},${row}]`,
    `{"nominations": [${row},${row},]}`,
    `${row}\n\n${row}\n`,
    `nominations:\n- ${yaml}- ${yaml}`,
    `---\n- ${yaml}---\n- ${yaml}`,
    `I found:\n\`\`\`json\n[${row}]\n\`\`\`\nAnd:\n\`\`\`json\n${row}\n\`\`\`\n`,
  ])("reads nominations from %j", (text) => {
    const expected = { anchor: "a", file: "", evidence: ["src/retry.ts:2"], signal: ["timers"] };
    expect(readNominations(text, "n")).toEqual([expected, expected]);
  });

  it("names the line that it cannot read", () => {
    expect(() => readNominations(`${row}\n{"anchor": \n${row}`, "n.jsonl")).toThrow("n.jsonl:2:");
    expect(() => readNominations("- anchor: a\n  signal: b: c\n", "n.yaml")).toThrow("n.yaml:2:");
    expect(() => readNominations("Nothing to see.", "n.txt")).toThrow("`anchor`");
  });

  it.each(["# stack\n@scope/a\n\nb c\n", '["@scope/a", "b c"]', 'signals:\n  - "@scope/a"\n  - b c\n'])(
    "reads signals from %j",
    (text) => expect(readSignals(text, "s")).toEqual(["@scope/a", "b c"]),
  );
});

describe("the pinned manifest", () => {
  it("survives any names, a BOM, CRLF and a formatter's reflow", () => {
    const text = fc.string({ unit: fc.constantFrom(..."a `%41-#\n\t\u00a0é中😀"), minLength: 1 });
    const pin = fc.record({ anchor: text, file: text, id: text, tokens: fc.nat(), hash: fc.constant("sha256:0f") });
    const property = fc.property(pin, text, (pin, pack) => {
      const manifest = { pack, version: "1.10", pins: [pin], header: { commit: "12e4567" } };
      const reflowed = writePins(manifest).replace(/^- /m, "*   ").replace(" tokens, ", "\n    tokens,\n    ");
      expect(readPins(`\ufeff${reflowed.replaceAll("\n", "\r\n")}`, "PINS.md")).toEqual(manifest);
    });
    fc.assert(property, { seed: 5 });
  });

  it("refuses a newer format, a damaged entry and a merge conflict", () => {
    const pins = [{ anchor: "a", file: "a.md", id: "@p/a", tokens: 1, hash: "sha256:0f" }];
    const text = writePins({ pack: "@p", version: "1.0.0", pins });
    expect(() => readPins(text.replace("pin_format: 1", "pin_format: 2"), "P")).toThrow("format 2");
    expect(() => readPins(text.replace(", `sha256:0f`", ""), "P")).toThrow("P:16:");
    expect(() => readPins(`${text}<<<<<<< ours\n`, "P")).toThrow("merge conflict");
  });
});

describe("skillpress pin", () => {
  const withNominations = () =>
    tempRepo({
      ...PROJECT,
      "a.json": Buffer.from(`\ufeff${JSON.stringify([nominate("time-fake-timers"), nominate("made-up")])}`, "utf16le"),
      "b.yaml": "\ufeff- anchor: time-fixed-date\r\n  evidence: src/retry.ts:1\r\n",
      "signals.txt": "timers\r\nredis\r\n",
    });
  const NOMINATIONS = ["--nominations", "a.json", "--nominations", "b.yaml"];

  it("unites files, stamps a manifest that passes check, and keeps created_at", () => {
    const cwd = withNominations();
    git(cwd, "init", "-b", "main");
    git(cwd, "commit", "--allow-empty", "-m", "Start");
    const args = ["pin", "--dir", dist, ...NOMINATIONS, "--signals", "signals.txt", "--out", "docs/PINS.md"];
    expect(skillpressJson(args, { cwd })).toMatchObject({
      status: 0,
      json: {
        pinned: ["time-fake-timers", "time-fixed-date"].map((anchor) => ({ anchor, file: TIME })),
        dropped: [{ anchor: "made-up" }],
        uncovered: ["redis"],
      },
    });
    const checked = skillpressJson(["check", "docs", "--expect-extension", "tracking"], { cwd });
    expect(checked.json.diagnostics.filter(({ severity }) => severity !== "note")).toEqual([]);

    const read = () => readFileSync(join(cwd, "docs/PINS.md"), "utf8");
    const old = read().replace(/^(created|updated)_at: .*/gm, '$1_at: "2020-01-01T00:00:00Z"');
    writeFiles(cwd, { "docs/PINS.md": old });
    skillpress(args, { cwd });
    expect(read()).toBe(old);

    writeFiles(cwd, { "docs/PINS.md": old.replace("pack:", "stale_since: unknown\nowner: web\npack:") });
    skillpress(args, { cwd });
    expect(readPins(read(), "PINS.md").header).toEqual({
      repo: "repo",
      branch: "main",
      commit: git(cwd, "rev-parse", "--short=7", "HEAD"),
      committed_at: expect.stringMatching(/Z$/),
      created_at: "2020-01-01T00:00:00Z",
      updated_at: expect.not.stringMatching(/^2020/),
      owner: "web",
    });
  });

  it("overwrites no other file, and writes no empty baseline", () => {
    const cwd = withNominations();
    const refused = skillpressJson(["pin", "--dir", dist, ...NOMINATIONS, "--out", "package.json"], { cwd });
    expect([refused.status, refused.json.error.code]).toEqual([1, "not-pins"]);
    expect(readFileSync(join(cwd, "package.json"), "utf8")).toBe(PROJECT["package.json"]);
    const empty = tempRepo();
    expect(skillpress(["pin", "--dir", dist, "--out", "PINS.md"], { cwd: empty }).status).toBe(1);
    expect(existsSync(join(empty, "PINS.md"))).toBe(false);
  });

  it("verifies, and says which sections have gone or changed", () => {
    const { root, dist } = buildCorpus();
    const cwd = withNominations();
    writeFiles(cwd, { "c.jsonl": JSON.stringify(nominate("odd/references/b.md#shared")) });
    skillpress(["pin", "--dir", dist, ...NOMINATIONS, "--nominations", "c.jsonl", "--out", "PINS.md"], { cwd });
    const verify = ["pin", "--dir", dist, "--verify", "PINS.md"];
    expect(skillpress(verify, { cwd })).toMatchObject({ status: 0, stdout: "3 pinned anchors unchanged.\n" });

    rmSync(join(root, "odd/references/b.md"));
    writeFiles(root, { [TIME]: `${readFileSync(join(root, TIME), "utf8")}\nOne more rule.\n` });
    expect(skillpress(["build", root, "--out", dist]).status).toBe(0);
    const { status, json } = skillpressJson(verify, { cwd });
    expect(status).toBe(1);
    expect(json.dropped).toEqual([
      { anchor: "shared", file: "odd/references/b.md", reason: "gone" },
      { anchor: "time-fixed-date", file: TIME, reason: "changed" },
    ]);
  });

  it("works, with search, show and resolve, once the repo is deleted and the build is moved", () => {
    const { root, dist } = buildCorpus();
    const cwd = withNominations();
    const moved = join(tempRepo(), "moved");
    renameSync(dist, moved);
    rmSync(root, { recursive: true });
    const ask = (...args) => skillpressJson([...args, "--dir", moved], { cwd }).json;
    const id = "@testing/unit-testing--time--time-fake-timers";

    expect(ask("search", "fake timers").results.map(({ id }) => id)).toContain(id);
    expect(ask("show", `${TIME}#time-fake-timers`).results[0].text).toContain("useFakeTimers");
    expect(ask("pin", ...NOMINATIONS, "--out", "PINS.md").pinned).toHaveLength(2);
    expect(ask("resolve", "--pins", "PINS.md").atoms.map(({ id }) => id)).toContain(id);
    const surveyed = ask("pin", "--project", ".");
    expect(surveyed.pinned.map(({ anchor }) => anchor)).toContain("http-intercept");
    expect(surveyed.dropped).toEqual([]);
    expect(surveyed.regions).not.toEqual([]);
  });
});

describe("the shipped skills", () => {
  it("compile, and pass every rule", () => {
    const [root, out] = [join(PROJECT_ROOT, "packages/skills"), join(tempRepo(), "dist")];
    const { status, json } = skillpressJson(["build", root, "--out", out, "--strict"]);
    expect([status, json.diagnostics]).toEqual([0, []]);
    expect(new Build(out).manifest.atoms).toContainEqual(
      expect.objectContaining({ role: "skill", name: "pin-project" }),
    );
  });
});

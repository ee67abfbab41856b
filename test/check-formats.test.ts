import { createRequire } from "node:module";
import { formatGithub } from "@skillpress/cli/print/github";
import { formatSarif } from "@skillpress/cli/print/sarif";
import { RULES } from "@skillpress/rules/registry";
import Ajv from "ajv";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { skill, tempRepo } from "./support/repo.ts";
import { skillpress } from "./support/run.ts";

const require = createRequire(import.meta.url);
const validate = new Ajv({ schemaId: "id", meta: false, format: "full", allErrors: true })
  .addMetaSchema(require("ajv/lib/refs/json-schema-draft-04.json"))
  .compile(require("@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"));
const schemaFaults = (log) => (validate(log) ? [] : validate.errors);

const ODD_PATH = "é #1, 100%/ship/SKILL.md";
const root = tempRepo({
  [ODD_PATH]: skill("ship", { frontmatter: "requires: [lint]" }),
  "skills/lint/SKILL.md": skill("lint", { frontmatter: "requires: [ship]" }),
});
const SEEDED = { seed: 4, numRuns: 100 };
const awkward = fc.string({ unit: fc.constantFrom(..."a/ :,%#?\\{}[]()\r\n\u001bé😀", "%0A"), minLength: 1 });
const finding = (fields) => ({
  rule: "graph/cycle",
  severity: "error",
  message: "Found.",
  file: "a.md",
  line: 2,
  column: 3,
  ...fields,
});

describe("SARIF", () => {
  it("from the command fits the 2.1.0 schema, with rules, related places and encoded paths", () => {
    const { status, stdout } = skillpress(["check", "--format", "sarif"], { cwd: root });
    const log = JSON.parse(stdout);
    expect(status).toBe(1);
    expect(schemaFaults(log)).toEqual([]);

    const [{ tool, results }] = log.runs;
    for (const { ruleId, ruleIndex } of results) expect(tool.driver.rules[ruleIndex].id).toBe(ruleId);
    const cycle = results.find(({ ruleId }) => ruleId === "graph/cycle");
    const places = [...cycle.locations, ...cycle.relatedLocations].map(({ physicalLocation }) => physicalLocation);
    expect(places.map(({ artifactLocation, region }) => [artifactLocation.uri, region.startLine])).toEqual([
      ["skills/lint/SKILL.md", 4],
      ["%C3%A9%20%231%2C%20100%25/ship/SKILL.md", 4],
    ]);
  });

  it("gives each finding an end, and a fingerprint of its own that outlasts edits around it", () => {
    const resultsAfter = (intro) => {
      const text = `${skill("ship")}\n${intro}See [😀](gone.md) now.\n\nSee [😀](gone.md) again.\n`;
      const cwd = tempRepo({ "repo/skills/ship/SKILL.md": text });
      const { results } = JSON.parse(skillpress(["check", "repo", "--format", "sarif"], { cwd }).stdout).runs[0];
      return results.filter(({ ruleId }) => ruleId === "link/missing-file");
    };
    const [before, after] = ["", "New [link](lost.md).\n\n"].map(resultsAfter);
    const { region } = before[0].locations[0].physicalLocation;
    expect.soft(region).toMatchObject({ startColumn: 5, endLine: region.startLine, endColumn: 18 });
    const prints = (results) => results.map(({ partialFingerprints }) => partialFingerprints["findingHash/v1"]);
    expect(new Set(prints(after)).size).toBe(3);
    expect(prints(after).slice(1)).toEqual(prints(before));
  });

  it("fits the schema with no findings and with every rule, and not with a wrong level", () => {
    expect(schemaFaults(formatSarif([], RULES))).toEqual([]);
    const all = RULES.map(({ id, severity }) => finding({ rule: id, severity }));
    expect(schemaFaults(formatSarif(all, RULES))).toEqual([]);
    expect(schemaFaults(formatSarif([finding({ severity: "fatal" })], RULES))).not.toEqual([]);
  });

  it("keeps any path, and fits the schema even when related places repeat", () => {
    const property = fc.property(awkward, awkward, (name, message) => {
      const place = { file: `a${name}`, line: 1, column: 1, message };
      const log = formatSarif([finding({ ...place, related: [place, place] })], RULES);
      expect(schemaFaults(log)).toEqual([]);
      const { uri } = log.runs[0].results[0].locations[0].physicalLocation.artifactLocation;
      expect(decodeURIComponent(new URL(uri, "file:///").pathname)).toBe(`/${place.file}`);
    });
    fc.assert(property, SEEDED);
  });

  it("lets no quoted text pass for a placeholder or a link", () => {
    const log = formatSarif([finding({ message: "{0} in [a](b)." })], RULES);
    expect(log.runs[0].results[0].message.text).toBe("{{0}} in \\[a\\](b).");
  });
});

describe("GitHub annotations", () => {
  it("come from the command", () => {
    const { stdout } = skillpress(["check", "--format", "github"], { cwd: root });
    expect(stdout).toMatch(/^::error file=skills\/lint\/SKILL\.md,line=4,col=\d+,title=graph\/cycle::.*%0Ahint: /m);
  });

  it("escape properties and text, and call a note a notice", () => {
    expect(formatGithub([finding({ severity: "note", file: "a,b:c%.md", message: "5%: a,\r\nb", hint: "Go." })])).toBe(
      "::notice file=a%2Cb%3Ac%25.md,line=2,col=3,title=graph/cycle::5%25: a,%0D%0Ab%0Ahint: Go.\n",
    );
  });

  it("are one line each, from which the path and message can be read back", () => {
    const property = fc.property(awkward, awkward, (file, message) => {
      const line = formatGithub([finding({ file, message })]);
      const [, ...parts] = /^::error file=([^,:\r\n]*),line=2,col=3,title=graph\/cycle::(.*)\n$/.exec(line);
      expect(parts.map(decodeURIComponent)).toEqual([file, message].map((text) => text.replaceAll("\u001b", "␛")));
    });
    fc.assert(property, SEEDED);
  });
});

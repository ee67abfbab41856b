import { partOf } from "@skillpress/compiler/markdown";
import { skillFile } from "../../example-files.ts";
import { TRIGGERS } from "../../protocol/header-examples.ts";
import { includeHeaders } from "../../protocol/include-headers.ts";
import type { Rule } from "../../rule.ts";

const SEMVER = /^(?:0|[1-9]\d*)(?:\.(?:0|[1-9]\d*)){2}(?:-[\da-z.-]+)?(?:\+[\da-z.-]+)?$/i;
const isBoolean = (value: unknown): boolean => /^(?:true|false|yes|no|on|off)$/i.test(String(value));

const FIELDS: { key: string; expected: string; sample: string; accepts(value: unknown): boolean }[] = [
  { key: "runtime", expected: "true or false", sample: "true", accepts: isBoolean },
  { key: "draft", expected: "true or false", sample: "true", accepts: isBoolean },
  { key: "version", expected: "a semantic version", sample: "1.0.0", accepts: (value) => SEMVER.test(String(value)) },
  {
    key: "requires",
    expected: "a list of skill names",
    sample: "[first-skill, second-skill]",
    accepts: (value) => Array.isArray(value) && value.every((name) => typeof name === "string"),
  },
];

export const rule: Rule = {
  id: "include/invalid-value",
  severity: "error",
  summary: "`runtime` and `draft` are booleans, `version` is a semantic version, and `requires` is a list of names.",
  explanation:
    "Loaders disagree on what any other value means. Each of the four may be absent; a skill without a `version` counts as 0.0.0.",
  examples: {
    failing: [
      { files: skillFile(`${TRIGGERS}\nruntime: sometimes`) },
      { files: skillFile(`${TRIGGERS}\nversion: 1.10`) },
      { files: skillFile(`${TRIGGERS}\nrequires: git`) },
    ],
    passing: [
      { files: skillFile(`${TRIGGERS}\nruntime: true\nversion: 1.10.0\nrequires: []`) },
      { files: skillFile("runtime: node\nversion: 1.10") },
    ],
  },
  *checkFile(file, repo) {
    for (const header of includeHeaders(file, repo)) {
      for (const { key, expected, sample, accepts } of FIELDS) {
        const { value, at } = partOf(header, key);
        if (value === undefined || value === null || accepts(value)) continue;
        const found = typeof value === "string" ? `"${value}", ` : "";
        yield {
          at: at(),
          message: `\`${key}\` is ${found}not ${expected}.`,
          hint: `Write it like \`${key}: ${sample}\`.`,
        };
      }
    }
  },
};

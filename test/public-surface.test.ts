import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { PROJECT_ROOT } from "./support/run.ts";
import { apiFacts } from "./support/surface/api.ts";
import { commandFacts, errorFacts, nameFacts } from "./support/surface/names.ts";
import { tour } from "./support/surface/tour.ts";

// One promise on each line. Updating only ever adds lines, so no update can hide a removal.
const RECORD = join(PROJECT_ROOT, "test/fixtures/public-surface.txt");
const recorded = readFileSync(RECORD, "utf8").split("\n").filter(Boolean);

let present: Set<string>;

beforeAll(async () => {
  present = new Set([...apiFacts(), ...commandFacts(), ...nameFacts(), ...errorFacts(recorded), ...(await tour())]);
});

test("nothing that was promised has gone or changed (see docs/compatibility.md)", () => {
  expect(recorded.filter((fact) => !present.has(fact))).toEqual([]);
});

test("all that is new is recorded (run `npm run surface`)", async () => {
  const all = [...new Set([...recorded, ...present])].sort();
  await expect(`${all.join("\n")}\n`).toMatchFileSnapshot(RECORD);
});

test("every JSON field is in snake_case", () => {
  const paths = [...present].filter((fact) => /^(json|refusal|mcp result) /.test(fact));
  expect(paths.filter((fact) => /\.\w*[A-Z-]/.test(fact))).toEqual([]);
});

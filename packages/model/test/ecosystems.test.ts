import { expect, test } from "vitest";
import { go } from "../src/ecosystems/go.ts";
import { rust } from "../src/ecosystems/rust.ts";
import { memberTest } from "../src/ecosystems/workspace-members.ts";

const FOLDERS = ["apps/(web)", "apps/api", "libs/.hidden", "libs/core", "libs/core/test", "libs/old"];

test.each([
  [["libs/*"], ["libs/.hidden", "libs/core", "libs/old"]],
  [
    ["./apps/api/", "apps/(web)"],
    ["apps/(web)", "apps/api"],
  ],
  [["{apps,libs}/{api,core}"], ["apps/api", "libs/core"]],
  [
    ["libs/**", "!**/test/**", "!libs/old"],
    ["libs/.hidden", "libs/core"],
  ],
  [["libs/old", "!libs/*"], ["libs/old"]],
  [["", "!", "apps/["], []],
])("a workspace of %j", (patterns, members) => {
  expect(FOLDERS.filter(memberTest(patterns))).toEqual(members);
});

test("a go.mod that is cut short still gives the lines of its direct requirements", () => {
  const text =
    "module a.io/b\nreplace (\n\tc.io/d v1.0.0 => ../d\n)\nrequire (\n\te.io/f v1.0.0\n\tg.io/h v1.0.0 // indirect\n";
  expect(go.usage?.dependencies(text, "go.mod")).toEqual([{ name: "e.io/f", line: 6 }]);
});

test("a renamed crate goes by its own name, on the line of its key, and a local one is left out", () => {
  const text = '[dependencies]\nnear = { path = "../near" }\njson = { package = "serde_json", version = "1" }\n';
  expect(rust.usage?.dependencies(text, "Cargo.toml")).toEqual([{ name: "serde_json", line: 3 }]);
});

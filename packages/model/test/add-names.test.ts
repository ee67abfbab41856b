import fc from "fast-check";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { applyFixes } from "../src/apply-edits.ts";
import { addNames } from "../src/markdown/add-names.ts";

function added(yaml: string, names = ["x", "p:y"]): string | undefined {
  const text = `---\n${yaml}\n---\nBody\n`;
  const edit = addNames(text, ["metadata", "requires"], names);
  return (
    edit &&
    Buffer.from(applyFixes(Buffer.from(text), [[edit]]))
      .toString()
      .slice(4, -10)
  );
}

const CASES = [
  ["name: a", 'name: a\nmetadata:\n  requires: "x, p:y"'],
  ["metadata: # none\nname: a", 'metadata: # none\n  requires: "x, p:y"\nname: a'],
  ["metadata:\n    v: 1 # c\n\n# d\nb: 2", 'metadata:\n    v: 1 # c\n    requires: "x, p:y"\n\n# d\nb: 2'],
  ["metadata:\n  v: |\n    t\n    # u", 'metadata:\n  v: |\n    t\n    # u\n  requires: "x, p:y"'],
  ["metadata:\n  o:\n    k: [1]\nb: 2", 'metadata:\n  o:\n    k: [1]\n  requires: "x, p:y"\nb: 2'],
  ['metadata: {"o": {"requires": {}}}', 'metadata: {"requires": "x, p:y", "o": {"requires": {}}}'],
  ["metadata: {}", 'metadata: {"requires": "x, p:y"}'],
  ["metadata: {requires: a}", 'metadata: {requires: "a, x, p:y"}'],
  ["metadata:\n  requires: a b # c", "metadata:\n  requires: a b, x, p:y # c"],
  ["metadata:\n  requires: 'a'", "metadata:\n  requires: 'a, x, p:y'"],
  ['metadata:\n  requires: "[a]"', 'metadata:\n  requires: "[a, x, p:y]"'],
  ['metadata:\n  requires: ""', 'metadata:\n  requires: "x, p:y"'],
  ["metadata:\n  requires: # c", 'metadata:\n  requires: "x, p:y" # c'],
  ["metadata:\n  requires: ~", 'metadata:\n  requires: "x, p:y"'],
  ["metadata:\n  requires: >\n    a\n  v: 1", "metadata:\n  requires: >\n    a, x, p:y\n  v: 1"],
  ["metadata:\n  requires: [a, ] # c", 'metadata:\n  requires: [a, "x", "p:y", ] # c'],
  ["metadata:\n  requires:\n  - a # c\n  v: 1", 'metadata:\n  requires:\n  - a # c\n  - "x"\n  - "p:y"\n  v: 1'],
] as const;

test.each(CASES)("adds names to %j", (before, after) => {
  expect(added(before)).toBe(after);
});

test.each(["metadata: text", "metadata:\n  requires: {bins: [jq]}", "metadata: *shared", "metadata: [a"])(
  "has no edit for %j",
  (yaml) => expect(added(yaml)).toBeUndefined(),
);

test("passes over an entry that is not valid YAML", () => {
  expect(added("description: Use: this\nmetadata:\n  v: 1")).toBe(
    'description: Use: this\nmetadata:\n  v: 1\n  requires: "x, p:y"',
  );
});

test("changes no other value", () => {
  const others = fc.subarray(["a1: |\n  t\n\n  metadata: no", "# note", "a2:\n- 1", "", 'a3: "q"']);
  const rest = (yaml: string): unknown => {
    const { metadata, ...top } = parse(yaml);
    return { ...top, ...metadata, requires: undefined };
  };
  fc.assert(
    fc.property(others, fc.nat(5), fc.constantFrom(...CASES), (lines, at, [entry]) => {
      const before = lines.toSpliced(at, 0, entry).join("\n");
      const after = added(before, ["it's"]) as string;
      expect(rest(after)).toEqual(rest(before));
      expect(String(parse(after).metadata.requires)).toContain("it's");
    }),
    { seed: 15, numRuns: 300 },
  );
});

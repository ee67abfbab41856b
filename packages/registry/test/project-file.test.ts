import { readProjectFile, withDependencies } from "@skillpress/registry/client/project-file";
import { expect, test } from "vitest";
import { tempRepo } from "../../../test/support/repo.ts";

function edited(content: string | Buffer): Buffer {
  const project = readProjectFile(tempRepo({ "skillpress.yaml": content }));
  return Buffer.from(withDependencies(project, { ...project.dependencies, "@a": "^2" }) ?? content);
}

test.each([
  ["# Only a comment", '# Only a comment\ndependencies:\n  "@a": "^2"\n'],
  ["version:   1.10 # kept", 'version:   1.10 # kept\ndependencies:\n  "@a": "^2"'],
  ["description: >\n  Folded\n  text\n", 'description: >\n  Folded\n  text\ndependencies:\n  "@a": "^2"\n'],
  ["exclude:\n- old # why\n\n# End\n", 'exclude:\n- old # why\ndependencies:\n  "@a": "^2"\n\n# End\n'],
  ["dependencies:\nname: x\n", 'dependencies:\n  "@a": "^2"\nname: x\n'],
  ["dependencies: # none\nname: x\n", 'dependencies: # none\n  "@a": "^2"\nname: x\n'],
  ["dependencies: {} # none\n", 'dependencies: # none\n  "@a": "^2"\n'],
  ["dependencies:\n    b: ^1 # why\nname: x\n", 'dependencies:\n    b: ^1 # why\n    "@a": "^2"\nname: x\n'],
  ["dependencies:\n  a: ^1 # why\n", 'dependencies:\n  a: "^2" # why\n'],
  ["dependencies:\n  a:\n  b: ^1\n", 'dependencies:\n  a: "^2"\n  b: ^1\n'],
  ["dependencies: { b: ^1 }\n", 'dependencies: { b: ^1, "@a": "^2" }\n'],
  ['{"name": "x"}\n', '{"name": "x", dependencies: {"@a": "^2"}}\n'],
])("a range is saved into %j", (before, after) => {
  expect(edited(before).toString()).toBe(after);
});

test("the encoding and line ends are kept", () => {
  const saved = (text: string) => Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  expect(edited(saved("name: x\n"))).toEqual(saved('name: x\ndependencies:\n  "@a": "^2"\n'));
});

test("a layout that cannot be edited safely is refused", () => {
  expect(() => edited("x: &all {b: ^1}\ndependencies: *all\n")).toThrow("cannot edit");
});

test("pack.yaml is used when only it lists dependencies", () => {
  const root = tempRepo({ "skillpress.yaml": "name: x\n", "pack.yaml": 'dependencies: {"@b": ^1}\n' });
  expect(readProjectFile(root)).toMatchObject({ file: "pack.yaml", dependencies: { "@b": "^1" } });
});

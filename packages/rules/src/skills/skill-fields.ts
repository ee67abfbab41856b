import { type KeyPath, textOf } from "@skillpress/compiler/markdown";
import { FILE_START, type Position } from "@skillpress/model/diagnostic";
import type { CheckedFile } from "../repo.ts";

/** Frontmatter that cannot be read is reported once, by the compiler, and not again for each key that it hides. */
export function isReadable({ readingFaults }: CheckedFile): boolean {
  return !readingFaults.some(({ rule }) => rule === "frontmatter/invalid-yaml" || rule === "frontmatter/unclosed");
}

export function isSkill(file: CheckedFile): boolean {
  return file.role === "skill" && isReadable(file);
}

/** Whether it is in a plugin or folder of Claude Code's, or of no known host. */
export function isForClaude({ place }: CheckedFile): boolean {
  return place.hosts?.includes("claude-code") ?? true;
}

/** Any host may be given a skill, but a command that is written for another host is not Claude Code's to judge. */
export function isSkillOrCommand(file: CheckedFile): boolean {
  return (file.role === "skill" || (file.role === "command" && isForClaude(file))) && isReadable(file);
}

/** Whether a key is absent or blank. A value of the wrong type is another fault. */
export function lacks({ data }: CheckedFile, key: string): boolean {
  const value = data[key] ?? "";
  return typeof value === "string" && value.trim() === "";
}

/** The characters of a value once it is folded onto one line. An emoji is one, though it takes two UTF-16 units. */
export function lengthOf({ data }: CheckedFile, key: string): number {
  return [...(textOf(data[key]) ?? "")].length;
}

export function valuePosition(file: CheckedFile, ...path: KeyPath): Position {
  return file.frontmatter?.locate(...path) ?? FILE_START;
}

export function keyPosition(file: CheckedFile, ...path: KeyPath): Position {
  return file.frontmatter?.locateKey(...path) ?? FILE_START;
}

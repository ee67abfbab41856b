import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { SkillpressError } from "@skillpress/model/error";
import { didYouMean } from "@skillpress/model/suggest";
import { compareText, listWords } from "@skillpress/model/text";
import { walkFolder } from "@skillpress/model/walk-folder";

/** From `lib/`, where this code runs, both in a clone and in the installed package. */
export const SHIPPED_FOLDER = fileURLToPath(new URL("../packages/skills/skills", import.meta.url));

/** The shipped skills with these names, or all of them for none. */
export function shippedNames(wanted: readonly string[] = []): string[] {
  const names = readdirSync(SHIPPED_FOLDER, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => entry.name)
    .sort(compareText);
  const unknown = wanted.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    throw new SkillpressError("unknown-skill", `Skillpress ships no skill named "${unknown}".`, {
      hint: didYouMean(unknown, names) ?? `It ships ${listWords(names, "and")}.`,
    });
  }
  return wanted.length > 0 ? names.filter((name) => wanted.includes(name)) : names;
}

/** Each file of a shipped skill, by its path from the skills folder. */
export function shippedFiles(name: string): Map<string, Buffer> {
  const paths = [...walkFolder(join(SHIPPED_FOLDER, name))].map(({ path }) => `${name}/${path}`);
  return new Map(paths.sort(compareText).map((path) => [path, readFileSync(join(SHIPPED_FOLDER, path))]));
}

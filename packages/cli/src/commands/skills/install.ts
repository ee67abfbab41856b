import { resolve } from "node:path";
import { harmless, printJson, type Style, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { type CopiedSkill, copySkill } from "./copy.ts";
import { type DestinationOptions, destination } from "./destination.ts";
import { readRecord } from "./record.ts";
import { shippedNames } from "./shipped.ts";

interface Options extends CommonOptions, DestinationOptions {
  force?: boolean;
}

const CONFLICT_HINT =
  "A skill in conflict differs both from the shipped one and from any that was installed here, and was left alone. " +
  "Overwrite it with --force, or compare it with a fresh copy from --out <folder>.";

export function run(options: Options, wanted: string[] = []): ExitCode {
  const names = shippedNames(wanted);
  const folder = destination(options);
  const record = readRecord(folder);
  const skills = names.map((name) => copySkill(name, folder, record, options.force === true));
  const hasConflict = skills.some(({ state }) => state === "conflict");
  if (options.json) printJson({ folder: resolve(folder), skills });
  else {
    const style = styleFor(process.stdout);
    const lines = [`Skills in ${style.bold(harmless(folder))}`, ...skills.flatMap((skill) => format(skill, style))];
    if (hasConflict) lines.push(`${style.cyan("hint")}: ${CONFLICT_HINT}`);
    process.stdout.write(`${lines.join("\n")}\n`);
  }
  return hasConflict ? 1 : 0;
}

function format({ name, state, written, removed, kept }: CopiedSkill, style: Style): string[] {
  const colour = { added: style.green, updated: style.green, unchanged: style.dim, conflict: style.red }[state];
  const details = [
    ...(state === "updated" ? written : []).map((path) => `wrote ${path}`),
    ...removed.map((path) => `removed ${path}`),
    ...kept.map((path) => `kept your ${path}`),
  ];
  return [`  ${colour(state.padEnd(9))}  ${name}`, ...details.map((line) => `${" ".repeat(15)}${harmless(line)}`)];
}

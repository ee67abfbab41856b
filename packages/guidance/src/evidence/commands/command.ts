import { groupBy, uniqueBy } from "@skillpress/model/collections";
import { quote } from "../quote.ts";

/** Tried in order, on a task's name or a command line. */
const PURPOSES = {
  release: /\b(?:release|publish|deploy)\b(?<!--release)/,
  setup: /\b(?:install|setup|bootstrap|sync|deps|p?npm (?:ci|i))\b/,
  typecheck: /\b(?:type-?check|check-types|types|mypy|pyright)\b|\btsc\b.*--noemit/,
  format: /\b(?:format|fmt|gofmt|prettier|black|spotless\w*)\b/,
  lint: /lint\b|\b(?:clippy|vet|ruff|flake8|biome|checkstyle|shellcheck|pre-commit)\b/,
  test: /\b(?:tests?|pytest|unittest|nextest|vitest|jest|e2e|cover(?:age)?|tox|nox)\b/,
  build: /\b(?:build|compile|bundle|assemble|package|tsc)\b/,
  check: /\b(?:check|verify|validate|ci)\b/,
  generate: /\b(?:generate|gen|codegen|migrate)\b/,
  run: /^(?:dev|start|serve|run|watch)\b/,
};
export type Purpose = keyof typeof PURPOSES | "other";

const BY_USE: Purpose[] = [
  "test",
  "build",
  "lint",
  "setup",
  "format",
  "typecheck",
  "check",
  "run",
  "generate",
  "other",
  "release",
];

export interface Command {
  for: Purpose;
  run: string;
  /** What the task runs in its turn. */
  does?: string;
  /** The folder to run it in, where that is not the fact's scope. */
  in?: string;
}

export function purposeOf(text: string): Purpose {
  const words = text.toLowerCase().replaceAll("_", "-");
  return (Object.entries(PURPOSES).find(([, pattern]) => pattern.test(words))?.[0] as Purpose) ?? "other";
}

/** A named task, such as a package script or a make target. */
export function task(runner: string, name: string, body: string): Command {
  const does = quote(body);
  return { for: purposeOf(name), run: `${runner} ${shellWord(name)}`, ...(does && { does }) };
}

export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_@:./+-]+$/u.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** From a table of purposes to command lines, less those that do not apply. */
export function commandsFor(lines: Partial<Record<Purpose, string | false | undefined>>): Command[] {
  return Object.entries(lines).flatMap(([purpose, run]) => (run ? { for: purpose as Purpose, run } : []));
}

/** One command of each purpose, then a second of each, so that a shortened list still covers them all. */
export function mostUsefulFirst(commands: readonly Command[]): Command[] {
  const distinct = uniqueBy(commands, (command) => `${command.in} ${command.run}`);
  const isPlain = (command: Command): number => Number(command.run.endsWith(` ${command.for}`));
  return [...groupBy(distinct, (command) => command.for).values()]
    .flatMap((group) => group.sort((a, b) => isPlain(b) - isPlain(a)).map((command, turn) => ({ command, turn })))
    .sort((a, b) => a.turn - b.turn || BY_USE.indexOf(a.command.for) - BY_USE.indexOf(b.command.for))
    .map(({ command }) => command);
}

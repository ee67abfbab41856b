import { groupBy, uniqueBy } from "@skillpress/model/collections";
import { shellWord } from "@skillpress/model/text";
import { quote } from "../quote.ts";

/** The one that matches earliest in a task's name or a command line decides. */
const PURPOSES = {
  release: /\b(?:release|publish|deploy)\b/,
  setup: /\b(?:install|init|setup|bootstrap|sync|deps|p?npm (?:ci|i))\b/,
  typecheck: /\b(?:type-?check|check-types|types|mypy|pyright)\b|\btsc\b.*--noemit/,
  format: /\b(?:format|fmt|gofmt|prettier|black|spotless\w*)\b/,
  lint: /lint\b|\b(?:clippy|vet|(?:ruff|biome)(?! format)|flake8|checkstyle|shellcheck|pre-commit)\b/,
  test: /\b(?:tests?|pytest|unittest|nextest|vitest|jest|e2e|cover(?:age)?|[tn]ox(?! -[es]))\b/,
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
  const words = text
    .toLowerCase()
    .replaceAll("_", "-")
    .replace(/ --(?!noemit)\S+/g, "");
  const matches = Object.entries(PURPOSES).map(([purpose, pattern]) => ({ purpose, at: words.search(pattern) }));
  return (matches.filter(({ at }) => at >= 0).sort((a, b) => a.at - b.at)[0]?.purpose as Purpose) ?? "other";
}

/** A named task, such as a package script or a make target. */
export function task(runner: string, name: string, body: string): Command {
  const does = quote(body);
  return { for: purposeOf(name), run: `${runner} ${shellWord(name)}`, ...(does && { does }) };
}

/** One command of each purpose, then a second of each, so that a shortened list still covers them all. */
export function mostUsefulFirst(commands: readonly Command[]): Command[] {
  const distinct = uniqueBy(commands, (command) => `${command.in} ${command.run}`);
  // `make test` is the one to know, and a line with variables cannot be typed as it stands.
  const plainness = ({ run, for: purpose }: Command): number =>
    Number(run.endsWith(` ${purpose}`)) - Number(run.includes("$"));
  return [...groupBy(distinct, (command) => command.for).values()]
    .flatMap((group) => group.sort((a, b) => plainness(b) - plainness(a)).map((command, turn) => ({ command, turn })))
    .sort((a, b) => a.turn - b.turn || BY_USE.indexOf(a.command.for) - BY_USE.indexOf(b.command.for))
    .map(({ command }) => command);
}

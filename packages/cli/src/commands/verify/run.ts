import { existsSync } from "node:fs";
import { lineEndsHint, missingFileHint } from "@skillpress/model/committed-build";
import { LOCK_FILE } from "@skillpress/model/formats/lockfile";
import { INSTALLED_FOLDER } from "@skillpress/model/installed";
import { listWords, plural } from "@skillpress/model/text";
import type { Problem, Verdict } from "@skillpress/pack/verify/compare";
import { verify } from "@skillpress/pack/verify/verify";
import { harmless, printJson, type Style, styleFor } from "../../print/terminal.ts";
import type { ExitCode, ReaderOptions } from "../define.ts";

const REMEDIES: Record<Verdict["kind"], string> = {
  build: "Delete any extra files, and run `skillpress build` again or fetch a fresh copy.",
  release: "Run `skillpress pack` again, or fetch a fresh copy.",
  tarball: "Do not use it. Fetch it again, or run `skillpress pack`.",
  installed: "Delete the pack's folder, and run `skillpress install`.",
};

export async function run(
  { dir, strict, json }: ReaderOptions & { strict?: boolean },
  paths: string[] = [],
): Promise<ExitCode> {
  const verdicts: Verdict[] = [];
  for (const path of paths.length > 0 ? paths : [defaultPath(dir)]) verdicts.push(...(await verify(path)));
  const results = verdicts.map((verdict) => (strict ? countingOthers(verdict) : verdict));
  const ok = results.every(({ problems }) => problems.length === 0);
  if (json) printJson({ ok, results: results.map((result) => ({ ok: result.problems.length === 0, ...result })) });
  else {
    const style = styleFor(process.stdout);
    process.stdout.write(results.map((result) => format(result, style)).join("") || "No packs are installed.\n");
  }
  return ok ? 0 : 1;
}

/** A project that only installs packs has no build. */
function defaultPath(dir: string): string {
  return !existsSync(dir) && existsSync(LOCK_FILE) ? INSTALLED_FOLDER : dir;
}

function countingOthers(verdict: Verdict): Verdict {
  const extra = verdict.others.map((path): Problem => ({ path, state: "extra" }));
  return { ...verdict, problems: [...verdict.problems, ...extra], others: [] };
}

/** One for each cause that the problems have. */
function hintsFor({ kind, path, problems }: Verdict): string[] {
  const hints = problems.map((problem) => {
    if (problem.cause) return lineEndsHint(path, kind === "release" ? "pack" : "build");
    return (kind === "build" && problem.state === "missing" && missingFileHint(problem.path)) || REMEDIES[kind];
  });
  return [...new Set(hints)];
}

function format(verdict: Verdict, style: Style): string {
  const { kind, path, checked, against, problems, others } = verdict;
  const [name, hashes] = [style.bold(harmless(path)), listWords(against, "and")];
  const isSound = problems.length === 0;
  const lines = [
    isSound
      ? `${style.green("✓")} ${name} matches ${hashes} ${style.dim(`(${plural(checked, "file")})`)}`
      : `${style.red("✗")} ${name} has ${plural(problems.length, "difference")}`,
    ...problems.map((problem) => {
      const what = problem.path === "." ? "the pack as a whole" : harmless(problem.path);
      const source = problem.against ? style.dim(`, going by ${problem.against}`) : "";
      const cause = problem.cause ? style.dim(" (only its line ends)") : "";
      return `  ${style.red(problem.state.padEnd(7))}  ${what}${cause}${source}`;
    }),
    ...others.map((other) => style.dim(`  extra    ${harmless(other)} (no part of the ${kind}, and not checked)`)),
    ...hintsFor(verdict).map((hint) => `  ${style.green("hint")}: ${harmless(hint)}`),
  ];
  return `${lines.join("\n")}\n`;
}

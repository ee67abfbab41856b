import { groupBy } from "@skillpress/model/collections";
import { git } from "@skillpress/model/git";
import { compareText } from "@skillpress/model/text";
import { type Fact, fact } from "./fact.ts";
import { quote } from "./quote.ts";

const SAMPLE = 100;
const CONVENTIONAL = /^(feat|fix|docs|style|refactor|perf|tests?|build|ci|chore|revert)(?:\(([^)]{1,30})\))?!?: /;
const STYLES: [string, RegExp][] = [
  ["Conventional Commits", CONVENTIONAL],
  ["ticket id first", /^\[?[A-Z][A-Z\d]+-\d+\b/],
  ["area: subject", /^[\w./, -]{1,30}: /],
  ["[area] subject", /^\[[^\]]+\] /],
  ["emoji first", /^(?::\w+:|\p{Extended_Pictographic})/u],
  ["plain, capitalised", /^\p{Lu}/u],
  ["plain, lower case", /^\p{Ll}/u],
  ["plain", /^/],
];

/** Both are null outside git, and the revision is null before the first commit. */
export function gitState(root: string): { revision: string | null; dirty: boolean | null } {
  // `git status` would otherwise run the repo's filters and file monitor, and write its index.
  const filters = git(root, ["config", "--name-only", "--get-regexp", "^filter\\."])?.split("\n") ?? [];
  const quiet = ["core.fsmonitor", ...filters].flatMap((key) => ["-c", `${key}=`]);
  const options = ["--porcelain", "--untracked-files=normal", "--ignore-submodules=dirty"];
  const status = git(root, ["--no-optional-locks", ...quiet, "status", ...options, "--", "."]);
  return {
    revision: git(root, ["rev-parse", "--verify", "--quiet", "HEAD"]) ?? null,
    dirty: status === undefined ? null : status !== "",
  };
}

export function commitFacts(root: string): Fact[] {
  const within = git(root, ["rev-parse", "--show-prefix"]) ? ["."] : [];
  const format = ["--no-merges", "--encoding=UTF-8", "--format=>%an%x00%s"];
  const subjects = (git(root, ["rev-list", `--max-count=${2 * SAMPLE}`, ...format, "HEAD", "--", ...within]) ?? "")
    .split("\n")
    .filter((line) => line.startsWith(">") && !line.includes("[bot]\0"))
    .map((line) => line.slice(line.indexOf("\0") + 1))
    .slice(0, SAMPLE);
  const [style, matching] =
    commonest(subjects, (subject) => STYLES.find(([, form]) => form.test(subject))?.[0])[0] ?? [];
  if (!matching) return [];
  const shallow = git(root, ["rev-parse", "--is-shallow-repository"]) === "true";
  const part = (index: number): string[] =>
    commonest(matching, (subject) => CONVENTIONAL.exec(subject)?.[index])
      .slice(0, 6)
      .map(([name]) => quote(name));
  const share = matching.length / subjects.length;
  const value = {
    style,
    matching: matching.length,
    sampled: subjects.length,
    ...(shallow && { shallow }),
    ...(part(1).length > 0 && { types: part(1), scopes: part(2) }),
    examples: matching.slice(0, 3).map((subject) => quote(subject)),
  };
  const confidence = subjects.length < 5 || share < 0.5 ? "uncertain" : share < 0.8 ? "inferred" : "strong";
  return [fact("commits", ".", confidence, value, ["."])];
}

function commonest(subjects: string[], keyOf: (subject: string) => string | undefined): [string, string[]][] {
  return [...groupBy(subjects, keyOf)]
    .filter((group): group is [string, string[]] => group[0] !== undefined)
    .sort((a, b) => b[1].length - a[1].length || compareText(a[0], b[0]));
}

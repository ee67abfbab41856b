import { type Files, tempRepo } from "./repo.ts";
import { run } from "./run.ts";

const SETTINGS = ["user.name=Test", "user.email=test@example.com", "commit.gpgsign=false", "gc.auto=0"];
const DATE = "2024-05-06T12:00:00+02:00";

/** Runs git, which must succeed, and gives what it printed. Every commit has the same author and date. */
export function git(cwd: string, ...args: string[]): string {
  const env = { GIT_AUTHOR_DATE: DATE, GIT_COMMITTER_DATE: DATE };
  const { status, stdout, stderr } = run("git", [...SETTINGS.flatMap((each) => ["-c", each]), ...args], { cwd, env });
  if (status !== 0) throw new Error(stderr);
  return stdout.trim();
}

export function committedRepo(files: Files, subjects = ["Start"]): string {
  const root = tempRepo(files);
  git(root, "init", "-b", "main");
  git(root, "add", ".");
  for (const subject of subjects) git(root, "commit", "--allow-empty", "-m", subject);
  return root;
}

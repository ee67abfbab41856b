import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { ancestors } from "@skillpress/compiler/repo";
import { SkillpressError } from "@skillpress/model/error";
import { pathInside } from "@skillpress/model/real-path";
import { findRoot, generatedFrom } from "@skillpress/rules/engine/find-root";
import { pathNotFound } from "@skillpress/rules/engine/scope";

const SKILL_FILE = /^skill\.md$/i;
const SKILL_OR_TEMPLATE = /^skill\./i;

export interface Target {
  root: string;
  /** The file or folder to audit, relative to the root. */
  path: string;
}

/** Where to read what `given` names: within its repo, which has its siblings; failing that, alone. */
export function locate(given: string): Target[] {
  if (!existsSync(given)) throw pathNotFound(given);
  const isFolder = statSync(given).isDirectory();
  if (!isFolder && !SKILL_FILE.test(basename(given))) throw notASkill(`${given} is not a SKILL.md.`);
  const own = isFolder
    ? readdirSync(given)
        .sort()
        .find((name) => SKILL_FILE.test(name))
    : basename(given);
  const folder = realpathSync(isFolder ? given : dirname(given));
  const origin = generatedFrom(own ? join(folder, own) : folder);
  // A folder that holds a source is more than generated files.
  if (origin?.sources.every((source) => own || pathInside(folder, source) === undefined)) {
    // A variant is audited as its source, and a package as the folder that holds all of its skills' sources.
    const skills = origin.sources.filter((source) => own || SKILL_OR_TEMPLATE.test(basename(source))).map(dirname);
    const [first = ""] = skills.map((source) => pathInside(origin.root, source) ?? "");
    const holdsAll = (at: string): boolean =>
      skills.every((source) => pathInside(join(origin.root, at), source) !== undefined);
    return [{ root: origin.root, path: [first, ...ancestors(first)].find(holdsAll) ?? "" }];
  }
  const { root, paths } = findRoot([own ? join(folder, own) : folder]);
  const [path = ""] = paths;
  const inRepo = { root, path: own && isFolder ? path.slice(0, -own.length).replace(/\/$/, "") : path };
  return root === folder ? [inRepo] : [inRepo, { root: folder, path: isFolder ? "" : basename(given) }];
}

export function notASkill(message: string): SkillpressError {
  return new SkillpressError("not-a-skill", message, {
    hint: "Name a SKILL.md, a skill's folder, or a repo of skills. For other Markdown, use `skillpress check`.",
  });
}

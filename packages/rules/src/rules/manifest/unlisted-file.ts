import { folderOf, isWithin } from "@skillpress/compiler/repo";
import { groupBy } from "@skillpress/model/collections";
import { anyFile, skillFile } from "../../example-files.ts";
import { marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { member, placeOf } from "../../manifests/json-file.ts";
import { manifestsOf } from "../../manifests/manifests.ts";
import { dottedPath, filesUnder, pathsOf } from "../../manifests/paths.ts";
import type { Rule } from "../../rule.ts";

const TWO_SKILLS = { ...skillFile(), ...skillFile("", "Undo it.", "revert") };
const TWO_AGENTS = { ...anyFile("agents/a.md", "name: a"), ...anyFile("agents/b.md", "name: b") };
const ROLES = { skills: "skill", agents: "agent", commands: "command" } as const;

export const rule: Rule = {
  id: "manifest/unlisted-file",
  severity: "warning",
  summary: "A list that takes the place of `skills/`, `agents/` or `commands/` leaves nothing in it out.",
  explanation:
    "Claude Code stops looking in `agents/` and `commands/` once plugin.json has that key, and in `skills/` " +
    "once a marketplace entry for the root lists skills. A file that is added later is then never loaded.",
  examples: {
    failing: [
      { files: { ...marketplaceFile({ skills: ["./skills/deploy"] }), ...TWO_SKILLS } },
      { files: { ...pluginFile({ agents: ["./agents/a.md"] }), ...TWO_AGENTS } },
    ],
    passing: [
      {
        files: {
          ...marketplaceFile({ skills: ["./skills/deploy"] }, { name: "undo", skills: ["./skills/revert"] }),
          ...TWO_SKILLS,
        },
      },
      { files: { ...marketplaceFile({ skills: ["./skills/deploy"] }, { name: "all" }), ...TWO_SKILLS } },
      { files: { ...pluginFile({ skills: ["./skills/deploy"] }), ...TWO_SKILLS } },
    ],
  },
  *checkRepo(repo) {
    const { entries } = manifestsOf(repo.corpus);
    const paths = pathsOf(repo).filter(({ host, start }) => host === "claude-code" && start !== undefined);
    for (const [key, role] of Object.entries(ROLES)) {
      const given = paths.filter(({ expected }) => expected.holds === key);
      for (const [folder, own] of groupBy(given, ({ start = "" }) => start)) {
        const list = own.find(({ entry }) => (key === "skills" ? entry?.marketplace.folder === folder : !entry));
        const loadsAll =
          key === "skills" &&
          entries.some(
            ({ marketplace, folder: at, node }) =>
              marketplace === list?.entry?.marketplace && at === folder && !member(node, key),
          );
        // A path that leads nowhere has its own finding, and may well be meant for the file.
        if (!list || loadsAll || own.some(({ target }) => target === undefined || !repo.corpus.exists(target)))
          continue;
        // Another plugin may be made of the file.
        const targets = [
          ...given,
          ...paths.filter(({ expected, target }) => expected.holds === "plugin" && target && !isWithin(target, folder)),
        ].flatMap(({ target }) => target ?? []);
        for (const path of filesUnder(repo, folder, key)) {
          if (
            repo.files.get(path)?.role !== role ||
            targets.some((target) => target !== folder && isWithin(target, path))
          )
            continue;
          const missing = dottedPath(folder, role === "skill" ? folderOf(path) : path);
          yield {
            ...placeOf(list.file, list.node),
            message: `"${key}" leaves out ${missing}, so Claude Code does not load it.`,
            hint: `Add it, or remove "${key}" to load the whole folder.`,
          };
        }
      }
    }
  },
};

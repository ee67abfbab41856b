import { isTrue, textOf } from "@skillpress/compiler/markdown";
import { baseName, folderOf } from "@skillpress/compiler/repo";
import { append, oncePerObject } from "@skillpress/model/collections";
import type { CheckedFile, Repo } from "../repo.ts";

const skillsByName = oncePerObject((repo: Repo): Map<string, CheckedFile[]> => {
  const index = new Map<string, CheckedFile[]>();
  for (const file of repo.files.values()) {
    if (file.role !== "skill") continue;
    for (const name of new Set([textOf(file.data.name), baseName(folderOf(file.path))]))
      if (name) append(index, name, file);
  }
  return index;
});

/** The skill that an agent means by `name` or `plugin:name`: its own plugin's, or else the only one of that name. */
export function findSkill(written: string, agent: CheckedFile, repo: Repo): CheckedFile | undefined {
  const [, plugin, name = written] = /^([^:]+):(.+)$/.exec(written) ?? [];
  const namesakes = skillsByName(repo).get(name) ?? [];
  const own = namesakes.find(({ place }) => place.plugin?.name === (plugin ?? agent.place.plugin?.name));
  return own ?? (plugin === undefined && namesakes.length === 1 ? namesakes[0] : undefined);
}

export function canBePreloaded(skill: CheckedFile): boolean {
  return !isTrue(skill.data["disable-model-invocation"]);
}

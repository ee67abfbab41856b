import { groupBy } from "@skillpress/model/collections";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { HOSTS } from "@skillpress/model/hosts/table";
import { foldCase } from "@skillpress/model/ids";
import { baseName, folderOf } from "../../discover/paths.ts";
import { type AtomNode, locate } from "../../link/node.ts";
import type { BuiltInPass } from "../built-in-pass.ts";

const HOST_WORDS = new Set(Object.keys(HOSTS).flatMap((host) => (host === "spec" ? [] : host.split("-", 1))));

/** Warns of skills and agents that compile, but that a host would miss or confuse. */
export const names: BuiltInPass = {
  name: "names",
  validate: ({ readable }) => checkNames(readable).map((diagnostic) => ({ diagnostic })),
};

function checkNames(nodes: readonly AtomNode[]): Diagnostic[] {
  const diagnostics: Diagnostic[] = [];
  const skills = nodes.filter(({ role }) => role === "skill");
  for (const { at, draft, file, id } of skills) {
    if (baseName(at.file) !== "SKILL.md") {
      diagnostics.push(
        diagnostic("warning", at, {
          rule: "skill/file-name-case",
          message: `The file is called ${baseName(at.file)}. It was compiled, but hosts on Linux look only for SKILL.md.`,
          hint: "Rename it to SKILL.md.",
        }),
      );
    }
    const folder = baseName(folderOf(at.file));
    if (folder !== "" && draft.name.normalize("NFC") !== folder.normalize("NFC") && draft.nameAt) {
      diagnostics.push(
        diagnostic("warning", locate(file, draft.nameAt), {
          rule: "skill/name-mismatch",
          message: `The skill's name "${draft.name}" differs from its folder, "${folder}".`,
          hint: `Make them the same, since hosts disagree on which one counts. In a Skillpress build the skill is ${id}, which changes if you rename the folder.`,
        }),
      );
    }
  }
  for (const [first, ...others] of groupBy(skills, nameForHost).values()) {
    for (const other of first ? others : []) diagnostics.push(sameName(first as AtomNode, other));
  }
  return diagnostics;
}

/** Namesakes that are kept for different hosts, as in `.claude/` and `.agents/`, are variants of one skill. */
function nameForHost({ at, draft }: AtomNode): string {
  const above = foldCase(folderOf(folderOf(at.file))).split("/");
  const hosts = above.flatMap((folder) =>
    folder.startsWith(".") ? folder : folder.split(/[-_.]/).filter((word) => HOST_WORDS.has(word)),
  );
  return [foldCase(draft.name), ...hosts].join("/");
}

function sameName(first: AtomNode, other: AtomNode): Diagnostic {
  return diagnostic("warning", locate(other.file, other.draft.nameAt ?? other.at), {
    rule: "skill/duplicate-name",
    message: `Two different skills are called "${other.draft.name}": ${first.at.file} is ${first.id}, and ${other.at.file} is ${other.id}.`,
    hint: "Rename one, or refer to them by id.",
    related: [{ ...locate(first.file, first.draft.nameAt ?? first.at), message: "The other one." }],
  });
}

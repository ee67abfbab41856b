import { isTrue } from "@skillpress/compiler/markdown";
import { sum } from "@skillpress/model/collections";
import type { Host } from "@skillpress/model/hosts/host";
import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, plural } from "@skillpress/model/text";
import { anyFile, skillFile } from "../../example-files.ts";
import type { CheckedFile } from "../../repo.ts";
import type { Report, Rule } from "../../rule.ts";
import { isSkill, isSkillOrCommand, lengthOf, valuePosition } from "../../skills/skill-fields.ts";

const LONGEST_SHOWN = 5;

function manySkills(yaml: string): Record<string, string> {
  const head = (name: string): string => `name: ${name}\ndescription: ${"Ships it. ".repeat(100)}\n${yaml}`;
  return Object.assign({}, ...[..."abcdefghi"].map((name) => anyFile(`skills/${name}/SKILL.md`, head(name))));
}

export const rule: Rule = {
  id: "host/listing-over-budget",
  severity: "warning",
  targets: ["claude-code", "codex"],
  summary: "The names and descriptions of all skills fit into the host's listing.",
  explanation:
    "A host gives its listing a share of the context window, or 8,000 characters if it does not know the window. Beyond that it drops descriptions, and those skills are seldom chosen. The whole repo is counted, as if installed together. Claude Code lists commands and `when_to_use` too, and nothing that has `disable-model-invocation`. The finding is put on the longest entry.",
  examples: {
    failing: [
      { files: manySkills("") },
      { files: manySkills("disable-model-invocation: true"), options: { targets: ["codex"] } },
    ],
    passing: [{ files: skillFile() }, { files: manySkills("disable-model-invocation: true") }],
  },
  *checkRepo({ files, targets }) {
    const all = [...files.values()];
    if (targets.has("claude-code")) {
      const listed = all.filter((file) => isSkillOrCommand(file) && !isTrue(file.data["disable-model-invocation"]));
      yield* checkListing(HOSTS["claude-code"], listed, (file) =>
        Math.min(
          lengthOf(file, "description") + lengthOf(file, "when_to_use"),
          HOSTS["claude-code"].listing.charactersPerSkill,
        ),
      );
    }
    if (targets.has("codex"))
      yield* checkListing(HOSTS.codex, all.filter(isSkill), (file) => lengthOf(file, "description"));
  },
};

function* checkListing(
  { name, listing }: Required<Pick<Host, "name" | "listing">>,
  files: CheckedFile[],
  textLength: (file: CheckedFile) => number,
): Iterable<Report> {
  const entries = files.map((file) => ({ file, length: lengthOf(file, "name") + textLength(file) }));
  const total = sum(entries, ({ length }) => length);
  const longest = entries.sort((a, b) => b.length - a.length).slice(0, LONGEST_SHOWN);
  if (total <= listing.characters || !longest[0]) return;
  yield {
    file: longest[0].file.path,
    at: valuePosition(longest[0].file, "description"),
    message: `The repo's ${plural(entries.length, "entry", "entries")} in ${name}'s skill listing take ${formatNumber(total)} characters. The listing gets ${listing.shareOfContext} of the context window (${formatNumber(listing.characters)} characters if that is unknown), and descriptions beyond it are dropped.`,
    hint: "Shorten the longest descriptions, or have users install fewer skills at once.",
    related: longest.map(({ file, length }) => ({
      ...valuePosition(file, "description"),
      file: file.path,
      message: `Takes ${plural(length, "character")}.`,
    })),
  };
}

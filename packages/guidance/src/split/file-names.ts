import { isCompanion } from "@skillpress/compiler/repo";
import { INSTRUCTION_FILES } from "@skillpress/model/hosts/table";
import { foldCase } from "@skillpress/model/ids";
import { plainTitle } from "./pointer.ts";

export const REFERENCES = "references";

const LONGEST = 40;
/** Names that mean something to a host, to git hosting or to Windows. */
const RESERVED = /^(?:skill|con|prn|aux|nul|com\d|lpt\d)$/;

/** A path in `references/` for a section. `taken` holds names in folded case, and gains this one. */
export function claimPath(titles: readonly string[], taken: Set<string>): string {
  const stem = stemOf(titles);
  let name = `${stem}.md`;
  for (let number = 2; taken.has(foldCase(name)); number++) name = `${stem}-${number}.md`;
  taken.add(foldCase(name));
  return `${REFERENCES}/${name}`;
}

function stemOf(titles: readonly string[]): string {
  const words = titles
    .map((title) => plainTitle(title).replace(/(?<=\S)\s*[(（].*/, ""))
    .join(" ")
    .normalize("NFC")
    .toLowerCase()
    .replace(/['’]/g, "")
    .match(/[\p{L}\p{N}\p{M}]+/gu);
  const characters = [...(words ?? ["section"]).join("-")];
  const stem =
    characters.length <= LONGEST
      ? characters.join("")
      : characters
          .slice(0, LONGEST + 1)
          .join("")
          .replace(/(?:-(?:a|an|and|for|of|the|to|with))*-[^-]*$/, "");
  const isInstructions = INSTRUCTION_FILES.some((file) => file.toLowerCase() === `${stem}.md`);
  return isInstructions || RESERVED.test(stem) || isCompanion(`${stem}.md`) ? `${stem}-notes` : stem;
}

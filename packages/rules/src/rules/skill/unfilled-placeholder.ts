import { firstLine, walkTree } from "@skillpress/compiler/markdown";
import type { Position } from "@skillpress/model/diagnostic";
import { anyFile, skillFile } from "../../example-files.ts";
import type { Report, Rule } from "../../rule.ts";

/** A note to the author, or a template's slot. */
const IN_HEADER =
  /^\W*(?:TODO|TBD|FIXME)(?:\W*$|:| -).*|\[(?:TODO|TBD|FIXME)\b[^\]]*\]?|^\{\{[^{}]+\}\}|\{\{ ?[A-Z][A-Z_]+ ?\}\}|^<[^<>]+>$|^[Rr]eplace (?:this )?with (?:a |the )?description\b.*/;
const IN_PROSE = /(?<!["'“])\[(?:TODO|TBD|FIXME):[^\]]*\]?|^(?:TODO|FIXME):.*|^Insert instructions below$/;
const SLOT = /(?<![$"'“{])\{\{ ?[A-Za-z_][\w-]* ?\}\}/;
const SLOT_IN_PATH = /(?<!\$)\{\{ ?\w*(?:skill|scripts?|plugin)_?(?:dir|path|root) ?\}\}(?=\/)/i;
const SPEAKS_OF_SLOTS = /placeholder|substitut|interpolat|\btemplat|\breplace|\bfill\b|\bvariables?\b|占位|变量|模板/i;

export const rule: Rule = {
  id: "skill/unfilled-placeholder",
  severity: "warning",
  summary: "A SKILL.md has no placeholder left from the template that it was made from.",
  explanation:
    "It finds `TODO` or a slot as the name or description, `[TODO: …]` in prose, and a slot for the skill's own folder, " +
    "such as `{{scripts_path}}/`. Another `{{slot}}` counts only in prose, in a file that does not speak of templates.",
  examples: {
    failing: [
      { files: anyFile("skills/deploy/SKILL.md", 'name: deploy\ndescription: "TODO: say when to use it"') },
      { files: skillFile("", "[TODO: Add the steps]") },
      { files: skillFile("", "Ship {{PRODUCT_NAME}} now.") },
      { files: skillFile("", "Run `node {{scripts_path}}/ship.js`.") },
    ],
    passing: [
      {
        files: anyFile(
          "skills/deploy/SKILL.md",
          "name: deploy\ndescription: TODO lists, sorted. Use for TODO comments.",
        ),
      },
      { files: skillFile("", "Leave no TODO behind. Write `{{name}}`, or `[TODO: why]`.") },
      { files: skillFile("", "Replace {{name}} with the user's name.") },
    ],
  },
  checkFile(file) {
    if (file.role !== "skill") return [];
    const reports: Report[] = [];
    const add = (found: RegExpExecArray | null | false, at: Position): void => {
      if (!found || reports.some(({ message }) => message.includes(`"${found[0].slice(0, 60)}"`))) return;
      const hint =
        "Fill it in. If a build step does that, set up `templates` in skillpress.yaml, or exclude this file.";
      reports.push({ at, message: `"${found[0].slice(0, 60)}" is a placeholder that was never filled in.`, hint });
    };
    for (const key of ["name", "description"]) {
      const value = file.data[key];
      if (typeof value === "string") add(IN_HEADER.exec(value.trim()), file.header.at(key));
    }
    if (!/\{\{|TODO|TBD|FIXME|Insert instructions/.test(file.lines.text)) return reports;
    const explainsSlots = SPEAKS_OF_SLOTS.test(file.lines.text);
    walkTree(file.tree, (node) => {
      if (node.type !== "text" && node.type !== "code" && node.type !== "inlineCode") return true;
      const { value } = node;
      const inProse = node.type === "text" && (IN_PROSE.exec(value) ?? (!explainsSlots && SLOT.exec(value)));
      const found = inProse || SLOT_IN_PATH.exec(value);
      if (!found) return true;
      const line = firstLine(node) + value.slice(0, found.index).split("\n").length - (node.type === "code" ? 0 : 1);
      add(found, { line, column: Math.max(0, file.lines.at(line).indexOf(found[0])) + 1 });
      return true;
    });
    return reports;
  },
};

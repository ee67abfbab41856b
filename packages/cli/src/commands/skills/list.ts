import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { decodeText } from "@skillpress/model/decode";
import { parseTextYaml } from "@skillpress/model/formats/text-yaml";
import { cutFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { splitSentences } from "@skillpress/model/markdown/sentences";
import { harmless, printJson, styleFor } from "../../print/terminal.ts";
import type { CommonOptions, ExitCode } from "../define.ts";
import { compareSkill } from "./compare.ts";
import { type DestinationOptions, destination } from "./destination.ts";
import { readRecord } from "./record.ts";
import { SHIPPED_FOLDER, shippedNames } from "./shipped.ts";

export function run(options: CommonOptions & DestinationOptions): ExitCode {
  const folder = destination(options);
  const record = readRecord(folder);
  const skills = shippedNames().map((name) => ({
    name,
    description: descriptionOf(name),
    state: compareSkill(name, folder, record).state,
  }));
  if (options.json) printJson({ folder: resolve(folder), skills });
  else {
    const style = styleFor(process.stdout);
    const entries = skills.map(({ name, description, state }) => {
      const status = state === "missing" ? "not installed" : state;
      return `${style.bold(name)} ${style.dim(`(${status})`)}\n  ${splitSentences(description)[0]}\n`;
    });
    process.stdout.write(`${entries.join("")}\n\`skillpress skills install\` copies them to ${harmless(folder)}.\n`);
  }
  return 0;
}

function descriptionOf(name: string): string {
  const { text } = decodeText(readFileSync(join(SHIPPED_FOLDER, name, "SKILL.md")));
  return (parseTextYaml(cutFrontmatter(text)?.yaml ?? "").data as { description: string }).description;
}

import { ancestors, childPath, folderOf } from "@skillpress/compiler/repo";
import { sum } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { formatNumber, listWords } from "@skillpress/model/text";
import { skillFile } from "../../example-files.ts";
import type { Rule } from "../../rule.ts";

const { file: FILE, override: OVERRIDE, bytes: LIMIT } = HOSTS.codex.instructions;
const OVER_HALF = "Test it. ".repeat(2000);

export const rule: Rule = {
  id: "host/agents-md-too-long",
  severity: "warning",
  targets: ["codex"],
  summary: `The AGENTS.md files from the root down to a folder are at most ${LIMIT / 1024} KiB together.`,
  explanation:
    "Codex reads them from the root down and stops at the limit, so the most specific instructions are the ones lost. An AGENTS.override.md takes the place of the AGENTS.md beside it. The file that crosses the limit is reported.",
  examples: {
    failing: [{ files: { ...skillFile(), "AGENTS.md": OVER_HALF, "web/app/AGENTS.md": OVER_HALF } }],
    passing: [
      { files: { ...skillFile(), "api/AGENTS.md": OVER_HALF, "web/AGENTS.md": OVER_HALF } },
      {
        files: {
          ...skillFile(),
          "AGENTS.md": OVER_HALF,
          "AGENTS.override.md": "Be brief.",
          "web/AGENTS.md": OVER_HALF,
        },
      },
    ],
  },
  *checkRepo({ corpus }) {
    const fileIn = (folder: string): string | undefined =>
      [OVERRIDE, FILE].map((name) => childPath(folder, name)).find((path) => corpus.has(path));
    const sizeOf = (path: string): number => corpus.read(path)?.length ?? 0;
    for (const path of corpus.paths()) {
      if (fileIn(folderOf(path)) !== path) continue;
      const above = [...ancestors(folderOf(path))].reverse().flatMap((folder) => fileIn(folder) ?? []);
      const room = LIMIT - sum(above, sizeOf);
      if (room < 0 || sizeOf(path) <= room) continue;
      const kept = new TextDecoder().decode(corpus.read(path)?.subarray(0, room));
      const company = above.length > 0 ? `With ${listWords(above, "and")}, this file makes` : "This file has";
      yield {
        file: path,
        at: { line: kept.split("\n").length, column: 1 },
        message: `${company} ${formatNumber(LIMIT - room + sizeOf(path))} bytes, and ${HOSTS.codex.name} reads only ${formatNumber(LIMIT)} (${LIMIT / 1024} KiB). It stops at this line.`,
        hint: "Shorten the AGENTS.md files on this path, or move details into skills.",
      };
    }
  },
};

import { sum } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import type { Layout } from "@skillpress/model/layout";
import { formatNumber } from "@skillpress/model/text";
import { compileFile, type FileJob, type FileSettings } from "./compile-file.ts";
import { LIMITS } from "./limits.ts";
import type { CompiledFile, SourceUnit } from "./lower/unit.ts";
import type { MarkdownProcessor } from "./parse/processor.ts";

const HASH = 0x23;
const HEADING = Buffer.from("\n#");

/** Returns a function to call with each unit. It refuses at the first atom past the limit. */
export function atomTally(layout: Layout = "prime"): (unit: SourceUnit | CompiledFile) => void {
  const limit = LIMITS.atoms[layout];
  let count = 0;
  return ({ path, atoms }) => {
    const excess = atoms[limit - count];
    count += atoms.length;
    if (!excess) return;
    const line = excess.lines[0];
    const message = `The corpus passes the limit of ${formatNumber(limit)} atoms at ${path}:${line}.`;
    throw new SkillpressError("too-many-atoms", message, {
      hint: `${layout === "prime" ? "Set `layout: packed`, split" : "Split"} it into several packs, or name what is not needed under \`exclude\` in skillpress.yaml.`,
      details: { file: path, line },
    });
  };
}

/** Where the headings suggest too many atoms, counts them without keeping any: they might not fit in memory. */
export async function countAtomsIfMany(
  jobs: readonly FileJob[],
  settings: FileSettings,
  processor: MarkdownProcessor,
): Promise<void> {
  if (sum(jobs, ({ bytes }) => 1 + likelySections(bytes)) <= LIMITS.atoms[settings.layout ?? "prime"]) return;
  const tally = atomTally(settings.layout);
  for (const job of jobs) tally(await compileFile(job, { ...settings, inspect: () => {} }, processor));
}

/** The number of headings at the shallowest level that has several. */
function likelySections(bytes: Uint8Array): number {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const byLevel: number[] = [];
  for (let end = text.indexOf(HEADING); end >= 0; end = text.indexOf(HEADING, end + 1)) {
    let level = 0;
    while (level < 6 && bytes[end + 1 + level] === HASH) level++;
    if (level > 0) byLevel[level] = (byLevel[level] ?? 0) + 1;
  }
  return byLevel.find((count) => count > 1) ?? 0;
}

import { getHeapStatistics } from "node:v8";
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
const FENCE = Buffer.from("\n```");
/** At the least, as a rule. A file within the budget of a section is not split. */
const BYTES_IN_A_TOKEN = 3;

/** What a packed build of a real repo needs of the heap, with room to collect garbage. */
const HEAP_BYTES = { fixed: 100_000_000, perThousandAtoms: 6_000_000 };

/** Node sizes its heap by the machine's memory, and ends a process that outgrows it with no word of what to do. */
function atomLimit(layout: Layout = "prime"): number {
  if (layout === "prime") return LIMITS.atoms.prime;
  const spare = getHeapStatistics().heap_size_limit - HEAP_BYTES.fixed;
  const inHeap = 1000 * Math.max(1, Math.floor(spare / HEAP_BYTES.perThousandAtoms));
  return Math.min(inHeap, LIMITS.atoms.packed);
}

/** Returns a function to call with each unit. It refuses at the first atom past the limit. */
export function atomTally(layout: Layout = "prime"): (unit: SourceUnit | CompiledFile) => void {
  const limit = atomLimit(layout);
  let count = 0;
  return ({ path, atoms }) => {
    const excess = atoms[limit - count];
    count += atoms.length;
    if (!excess) return;
    const line = excess.lines[0];
    const isHeapFull = limit < LIMITS.atoms[layout];
    const what = isHeapFull ? "atoms that fit in Node's heap," : "atoms";
    const message = `The corpus passes the limit of ${formatNumber(limit)} ${what} at ${path}:${line}.`;
    throw new SkillpressError("too-many-atoms", message, {
      hint: `${firstRemedy(layout, isHeapFull)} it into several packs, or name what is not needed under \`exclude\` in skillpress.yaml.`,
      details: { file: path, line },
    });
  };
}

function firstRemedy(layout: Layout, isHeapFull: boolean): string {
  if (layout === "prime") return "Set `layout: packed`, split";
  return isHeapFull ? "Set NODE_OPTIONS=--max-old-space-size=4096, split" : "Split";
}

/** Where the headings suggest too many atoms, counts them without keeping any: they might not fit in memory. */
export async function countAtomsIfMany(
  jobs: readonly FileJob[],
  settings: FileSettings,
  processor: MarkdownProcessor,
): Promise<void> {
  const isShort = (bytes: Uint8Array): boolean => bytes.length < BYTES_IN_A_TOKEN * settings.sectionTokens;
  const likely = sum(jobs, ({ bytes }) => 1 + (isShort(bytes) ? 0 : likelySections(bytes)));
  if (likely <= atomLimit(settings.layout)) return;
  const tally = atomTally(settings.layout);
  for (const job of jobs) tally(await compileFile(job, { ...settings, inspect: () => {} }, processor));
}

/** The number of headings at the shallowest level that has several. A comment in code looks like one. */
function likelySections(bytes: Uint8Array): number {
  const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const byLevel: number[] = [];
  let fence = text.indexOf(FENCE);
  let isInCode = false;
  for (let end = text.indexOf(HEADING); end >= 0; end = text.indexOf(HEADING, end + 1)) {
    for (; fence >= 0 && fence < end; fence = text.indexOf(FENCE, fence + 1)) isInCode = !isInCode;
    if (isInCode) continue;
    let level = 0;
    while (level < 6 && bytes[end + 1 + level] === HASH) level++;
    if (level > 0) byLevel[level] = (byLevel[level] ?? 0) + 1;
  }
  return byLevel.find((count) => count > 1) ?? 0;
}

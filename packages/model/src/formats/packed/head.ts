import { isRecord } from "../../collections.ts";
import { MANIFEST_FILE } from "../../layout.ts";
import { damagedBuild, type Manifest, PACKED_FORMAT, parseJson, refuseNewerFormat } from "../manifest.ts";

/** What the manifest of a packed build says of one shard. */
export interface ShardEntry {
  /** The hash in its header, which tells it from another build's without reading it all. */
  stamp: string;
  atoms: number;
  /** The sum of its atoms' `full` tokens. */
  tokens: number;
  /** Its least and greatest ids. The ranges of two shards overlap only if a part has an id far from its skill's. */
  first: string;
  last: string;
}

/** The `manifest.json` of a packed build. The atoms and files are in the shards. */
export interface PackedHead extends Pick<Manifest, "format" | "name" | "version" | "tokenizer"> {
  layout: "packed";
  index_budget: number | "none";
  /** Numbered by their place here. */
  shards: ShardEntry[];
}

export function writePackedHead({ shards, ...head }: PackedHead): string {
  const lines = shards.map((shard) => `\n${JSON.stringify(shard)}`);
  return `${JSON.stringify(head).slice(0, -1)},\n"shards":[${lines.join(",")}\n]}\n`;
}

/** Nothing if the manifest is in the other layout, which is told without parsing it. */
export function readPackedHead(text: string): PackedHead | undefined {
  if (text.startsWith('{"format":1,')) return undefined;
  const head = parseJson(text);
  if (!isRecord(head) || typeof head.format !== "number" || head.format < PACKED_FORMAT) return undefined;
  refuseNewerFormat(MANIFEST_FILE, head.format, PACKED_FORMAT);
  const isNamed = [head.name, head.version].every((value) => typeof value === "string");
  if (!isNamed || !Array.isArray(head.shards) || !head.shards.every(isShardEntry)) {
    throw damagedBuild(`${MANIFEST_FILE} lacks fields that every build writes`);
  }
  return head as unknown as PackedHead;
}

function isShardEntry(entry: unknown): boolean {
  if (!isRecord(entry) || ![entry.atoms, entry.tokens].every(Number.isInteger)) return false;
  return [entry.stamp, entry.first, entry.last].every((value) => typeof value === "string");
}

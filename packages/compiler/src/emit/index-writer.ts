import { sum } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { CLUSTER_END, INDEX_END, writeClusterStart, writeIndexStart } from "@skillpress/model/formats/index-xml";
import { plural } from "@skillpress/model/text";
import { countTokens } from "@skillpress/model/tokens";
import { CountedText } from "./counted-text.ts";
import type { IndexEntry } from "./index-entry.ts";
import type { Group } from "./index-groups.ts";
import type { Row } from "./index-tree.ts";

const END = CountedText.of(CLUSTER_END);
const FOOTER = Buffer.from(INDEX_END);

/** Writes the index files of one corpus. */
export class IndexWriter {
  /** The tokens that one file has for clusters. */
  readonly room: number;
  readonly #headers: { root: Uint8Array; other: Uint8Array };
  readonly #starts = new Map<string, CountedText>();
  readonly #domains = new Map<string, { atoms: number; edges: number }>();

  constructor(
    entries: readonly IndexEntry[],
    private readonly budget: number,
  ) {
    let totalTokens = 0;
    for (const { atom } of entries) {
      const { domain, edges, tokens } = atom;
      totalTokens += tokens.full;
      const totals = this.#domains.get(domain) ?? { atoms: 0, edges: 0 };
      if (totals.atoms++ === 0) this.#domains.set(domain, totals);
      totals.edges += edges.length;
    }
    const header = (isRoot: boolean): Buffer =>
      Buffer.from(writeIndexStart({ total: entries.length, totalTokens }, isRoot));
    this.#headers = { root: header(true), other: header(false) };
    this.room = budget - countTokens(this.file([], "root").toString());
    if (this.room < 0) throw this.tooSmall("its own header");
  }

  file(pieces: readonly CountedText[], which: "root" | "other"): Buffer {
    const parts = [this.#headers[which]];
    for (const { bytes } of pieces) parts.push(bytes);
    parts.push(FOOTER);
    return Buffer.concat(parts);
  }

  /** Each group as a cluster of atoms. */
  clusters(groups: readonly Group[], write: (row: Row) => CountedText): CountedText[] {
    const pieces: CountedText[] = [];
    for (const { name, rows } of groups) {
      const start = writeClusterStart({ name, density: this.density(rows) });
      const piece = this.#starts.get(start) ?? CountedText.of(start);
      this.#starts.set(start, piece);
      pieces.push(piece);
      for (const row of rows) pieces.push(write(row));
      pieces.push(END);
    }
    return pieces;
  }

  /** Edges per atom, over the whole of these rows' domains. */
  density(rows: readonly Row[]): number {
    const domains = [...new Set(rows.map(({ atom }) => this.#domains.get(atom.domain)))];
    return sum(domains, (domain) => domain?.edges ?? 0) / sum(domains, (domain) => domain?.atoms ?? 0);
  }

  tooSmall(what: string): SkillpressError {
    const message = `An index of ${plural(this.budget, "token")} has no room for ${what}.`;
    return new SkillpressError("index-budget-too-small", message, {
      hint: "Raise --index-budget, or pass `--index-budget none` for one flat index.",
      exitCode: 2,
    });
  }
}

import type { Atom } from "@skillpress/model/atom";
import { sum } from "@skillpress/model/collections";
import { SkillpressError } from "@skillpress/model/error";
import { CLUSTER_END, writeClusterStart } from "@skillpress/model/formats/index-xml";
import { plural } from "@skillpress/model/text";
import { CountedText } from "./counted-text.ts";
import type { Group } from "./index-groups.ts";
import type { Row } from "./index-tree.ts";

const END = new CountedText(CLUSTER_END);

interface Style {
  /** Tokens that the caller will add to a file. */
  reserved?: number;
  /** The atoms that densities are worked out from. Without them, a cluster states none. */
  atoms?: readonly Atom[];
}

export function tokensOf(budget: number | "none"): number {
  return budget === "none" ? Number.POSITIVE_INFINITY : budget;
}

/** Writes the clusters for index files of at most `budget` tokens. */
export class IndexWriter {
  /** The tokens that one file has for clusters. */
  readonly room: number;
  readonly #starts = new Map<string, CountedText>();
  readonly #domains = new Map<string, { atoms: number; edges: number }>();

  constructor(
    private readonly budget: number,
    { reserved = 0, atoms = [] }: Style = {},
  ) {
    for (const { domain, edges } of atoms) {
      const totals = this.#domains.get(domain) ?? { atoms: 0, edges: 0 };
      if (totals.atoms++ === 0) this.#domains.set(domain, totals);
      totals.edges += edges.length;
    }
    this.room = budget - reserved;
    if (this.room < 0) throw this.tooSmall("its own header");
  }

  /** Each group as a cluster of atoms. */
  clusters(groups: readonly Group[], write: (row: Row) => CountedText): CountedText[] {
    const pieces: CountedText[] = [];
    for (const { name, rows } of groups) {
      const start = writeClusterStart({ name, density: this.density(rows) });
      const piece = this.#starts.get(start) ?? new CountedText(start);
      this.#starts.set(start, piece);
      pieces.push(piece);
      for (const row of rows) pieces.push(write(row));
      pieces.push(END);
    }
    return pieces;
  }

  /** Edges per atom, over the whole of these rows' domains. */
  density(rows: readonly Row[]): number | undefined {
    if (this.#domains.size === 0) return undefined;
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

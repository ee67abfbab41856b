import { deserialize, serialize } from "node:v8";
import type { BuildOutcome } from "../../api.ts";
import type { Ledger } from "../write/ledger.ts";
import type { Inputs } from "./inputs.ts";
import type { CacheStore } from "./store.ts";

/** What the last build of a repo leaves for the next. */
export interface Receipt {
  out: string;
  /** Of the last build that wrote anything. */
  ledger?: Ledger;
  /** Absent if the outcome may depend on more than this. */
  repeatable?: { options: string; inputs: Inputs; outcome: BuildOutcome };
}

export function saveReceipt(store: CacheStore, { ledger, ...rest }: Receipt): void {
  // One long string is read back much faster than many short ones.
  const columns = ledger && { ...ledger, paths: ledger.paths.join("\0"), hashes: ledger.hashes.join("\0") };
  store.save("receipt", [serialize({ ...rest, columns })]);
}

export function loadReceipt(store: CacheStore): Receipt | undefined {
  const bytes = store.load("receipt");
  if (!bytes) return undefined;
  const { columns, ...rest } = deserialize(bytes);
  const ledger = columns && {
    paths: columns.paths.split("\0"),
    hashes: columns.hashes.split("\0"),
    // A copy, since a view would take the whole file with it to another thread.
    stamps: columns.stamps.slice(),
  };
  return { ...rest, ledger };
}

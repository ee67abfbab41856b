import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Corpus } from "@skillpress/compiler/repo";
import { applyFixes } from "@skillpress/model/apply-edits";
import { groupBy } from "@skillpress/model/collections";
import { replaceFile } from "@skillpress/model/replace-file";
import type { Fault } from "../engine/inspect.ts";

/** Edits cannot reach a BOM, since they count in the decoded text. */
function isBom({ diagnostic }: Fault): boolean {
  return diagnostic.rule.endsWith("/byte-order-mark");
}

export function isFixable(fault: Fault): boolean {
  return Boolean(fault.fix?.length) || isBom(fault);
}

/** One round of fixes: the new bytes of each file that changes. With a `root`, they are written. */
export function fixFiles(faults: readonly Fault[], corpus: Corpus, root: string | undefined): Map<string, Uint8Array> {
  const changed = new Map<string, Uint8Array>();
  for (const [path, own] of groupBy(faults, ({ diagnostic }) => diagnostic.file)) {
    const before = corpus.readAsWritten(path);
    if (!before) continue;
    const edited = applyFixes(
      before,
      own.map(({ fix = [] }) => fix),
    );
    const after = own.some(isBom) ? withoutBom(edited) : edited;
    if (Buffer.compare(before, after) === 0) continue;
    if (root !== undefined) {
      // An editor may have saved it since it was read, or it was just mended through a link.
      if (!readFileSync(join(root, path)).equals(before)) continue;
      replaceFile(join(root, path), after);
    }
    changed.set(path, after);
  }
  return changed;
}

function withoutBom(bytes: Uint8Array): Uint8Array {
  let start = 0;
  while (bytes[start] === 0xef && bytes[start + 1] === 0xbb && bytes[start + 2] === 0xbf) start += 3;
  return bytes.subarray(start);
}

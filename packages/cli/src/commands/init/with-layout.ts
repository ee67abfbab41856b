import { applyFixes } from "@skillpress/model/apply-edits";
import { decodeText } from "@skillpress/model/decode";
import type { Layout } from "@skillpress/model/layout";
import { setKey } from "@skillpress/model/yaml-edits";

/** A configuration's bytes, with the layout set. */
export function withLayout(config: Uint8Array, layout: Layout): Uint8Array {
  return applyFixes(config, [[setKey(decodeText(config).text, "layout", layout)]]);
}

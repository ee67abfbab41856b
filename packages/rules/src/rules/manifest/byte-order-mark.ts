import { FILE_START } from "@skillpress/model/diagnostic";
import { hostFile } from "../../manifests/examples.ts";
import { hostFilesOf } from "../../manifests/host-files.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/byte-order-mark",
  severity: "warning",
  summary: "A manifest, hooks file or MCP file has no byte order mark.",
  explanation: "Some Windows tools put an invisible mark before the first `{`, and most JSON readers stop at it.",
  examples: {
    failing: [{ files: { ".codex-plugin/plugin.json": '\ufeff{ "name": "ops" }\n' }, fixed: hostFile("codex") }],
    passing: [{ files: hostFile("codex") }],
  },
  *checkRepo({ corpus }) {
    for (const { file } of hostFilesOf(corpus).files) {
      if (file.encoding !== "utf-8-bom") continue;
      yield {
        file: file.path,
        at: FILE_START,
        message: "The file starts with a byte order mark, which is not JSON.",
        hint: "Save it as UTF-8 without one.",
      };
    }
  },
};

import { diagnostic, FILE_START } from "@skillpress/model/diagnostic";
import type { BuiltInPass } from "../built-in-pass.ts";

const NO_SOURCES = diagnostic(
  "warning",
  { file: ".", ...FILE_START },
  {
    rule: "input/no-sources",
    message: "There is nothing to compile: no Markdown here, or only drafts and ignored files.",
    hint: "Add a skill, such as skills/my-skill/SKILL.md. `--left-out` lists what was passed over.",
  },
);

export const noSources: BuiltInPass = {
  name: "no-sources",
  validate: ({ files }) => (files.length > 0 ? [] : [{ diagnostic: NO_SOURCES }]),
};

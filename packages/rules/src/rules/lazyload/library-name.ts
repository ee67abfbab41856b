import { inCardFiles } from "../../lazyload/card-file.ts";
import { cardExample } from "../../lazyload/example-cards.ts";
import { librariesOf } from "../../lazyload/libraries.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/library-name",
  severity: "warning",
  summary: "`libraries` is a flat list of lower-case install names.",
  explanation:
    "Agents match these against a project's dependencies. Extras and version pins, as in `uvicorn[standard]>=0.30`, are welcome, and so is a path such as a Go module's, whose case matters.",
  examples: {
    failing: [cardExample({ yaml: "libraries: [PyYAML]" }), cardExample({ yaml: "libraries: kubectl" })],
    passing: [cardExample({ yaml: 'libraries: ["uvicorn[standard]>=0.30", github.com/BurntSushi/toml]' })],
  },
  checkFile: inCardFiles(function* (file) {
    const libraries = file.data.libraries ?? [];
    if (!Array.isArray(libraries) || libraries.some((entry) => typeof entry !== "string")) {
      yield {
        at: file.header.at("libraries"),
        message: '"libraries" is not a flat list of names.',
        hint: 'Write each as "- name" on its own line.',
      };
      return;
    }
    for (const { name, at } of librariesOf(file)) {
      if (name !== name.toLowerCase() && !name.includes("/"))
        yield { at, message: `The library "${name}" should be in lower case.`, hint: `Write "${name.toLowerCase()}".` };
    }
  }),
};

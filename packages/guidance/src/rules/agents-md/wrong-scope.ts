import { posix } from "node:path";
import { titleKey } from "../../agents-md/contract.ts";
import { fieldsOf } from "../../agents-md/document.ts";
import { managed, rootGuide, scopedGuide, scopeSection } from "../../agents-md/example-files.ts";
import { sectionOf } from "../../agents-md/guide.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

export const rule = guideRule({
  id: "agents-md/wrong-scope",
  severity: "error",
  summary:
    "Scope names the file's own folder, the nearest folder above that has an AGENTS.md, and additive inheritance.",
  explanation:
    "Both paths are from the root. They go wrong when a folder moves, or when a file is added in between. With no file above, Parent is `.` or `none`.",
  examples: {
    failing: [
      scopedGuide(scopeSection("web")),
      scopedGuide(scopeSection("api", "pkg")),
      scopedGuide(scopeSection("api", ".", "override")),
      rootGuide(undefined, { "pkg/AGENTS.md": "Notes.\n", "pkg/api/AGENTS.md": managed(scopeSection("pkg/api")) }),
    ],
    passing: [
      scopedGuide(scopeSection()),
      scopedGuide(scopeSection("`./api/`", "`.`", "Additive")),
      rootGuide(undefined, {
        "pkg/AGENTS.md": "Notes.\n",
        "pkg/api/AGENTS.md": managed(scopeSection("pkg/api", "pkg")),
      }),
      { files: { "api/AGENTS.md": managed(scopeSection("api", "none")) } },
    ],
  },
  *check(guide, project) {
    const section = sectionOf(guide, "Scope");
    const [parent] = project.guidesAbove(guide.folder);
    const truths = new Map([
      ["path", { right: guide.folder || ".", because: `the file is in "${guide.folder || "."}"` }],
      [
        "parent",
        {
          right: parent?.folder || ".",
          because: parent ? `the nearest file above is ${parent.path}` : "there is no AGENTS.md above",
        },
      ],
      ["inheritance", { right: "additive", because: "a scoped file can only add to those above it" }],
    ]);
    for (const { label, value, at } of section ? fieldsOf(section) : []) {
      const key = titleKey(label);
      const truth = truths.get(key);
      const given =
        key === "inheritance" ? titleKey(value) : posix.join(".", value.replaceAll("\\", "/"), ".").normalize("NFC");
      if (
        !truth ||
        (value && given === truth.right.normalize("NFC")) ||
        (key === "parent" && !parent && titleKey(value) === "none")
      )
        continue;
      yield {
        at,
        message: `${label} is "${value}", but ${truth.because}.`,
        hint: `Write \`- ${label}: ${truth.right}\`.`,
      };
    }
  },
});

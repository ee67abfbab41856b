import { groupBy } from "@skillpress/model/collections";
import { plural } from "@skillpress/model/text";
import { usesLazyload } from "../../lazyload/card-file.ts";
import { BODY, cardExample } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/mixed-marker-style",
  severity: "warning",
  summary: "A skill's markers all sit tight under their headings, or all after a blank line.",
  explanation:
    "Either form is allowed, but a skill keeps to one. Each file that has the skill's rarer form is reported once.",
  examples: {
    failing: [cardExample({ body: `${BODY}\n\n## Checks\n\n[ref: #rollback-checks]` })],
    passing: [cardExample()],
  },
  *checkRepo(repo) {
    const files = [...repo.files.values()].filter((file) => usesLazyload(file, repo));
    for (const skillFiles of groupBy(files, ({ place, path }) => place.skill ?? path).values()) {
      const markers = skillFiles.flatMap(({ path, markers, lines }) =>
        markers
          .filter(({ line, sectionLine }) => sectionLine < line)
          .map(({ line }) => ({ path, line, isTight: !lines.isBlank(line - 1) })),
      );
      const mostAreTight = markers.filter(({ isTight }) => isTight).length >= markers.length / 2;
      const odd = markers.filter(({ isTight }) => isTight !== mostAreTight);
      for (const [file, found] of groupBy(odd, ({ path }) => path)) {
        yield {
          file,
          at: { line: found[0]?.line ?? 1, column: 1 },
          message: `The file has ${plural(found.length, "marker")} ${mostAreTight ? "with" : "without"} a blank line above, unlike ${plural(markers.length - odd.length, "other")} in the skill.`,
          hint: `${mostAreTight ? "Remove the" : "Add a"} blank line between each heading and its marker.`,
        };
      }
    }
  },
};

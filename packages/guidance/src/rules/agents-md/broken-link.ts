import { posix } from "node:path";
import { lookUpAnchor, wasMeantAsAnchor } from "@skillpress/compiler/links";
import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { meantPath } from "../../agents-md/claims/paths.ts";
import { quickStart } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";
import { linksOf } from "../../agents-md/links.ts";

const GUIDE = { "guide.md": "# Set-up\n" };

export const rule = guideRule({
  id: "agents-md/broken-link",
  severity: "error",
  summary: "The links of an AGENTS.md lead to files and headings that exist.",
  explanation:
    "A link is read from the file's own folder, or from the root if it starts with `/`. URLs, and links that leave the repo, are not followed.",
  advisesUnmanaged: true,
  supersedes: ["link/missing-file", "link/missing-anchor", "link/wrong-case"],
  examples: {
    failing: [
      quickStart("See [the guide](docs/guide.md)."),
      quickStart("See [tests](guide.md#tests).", GUIDE),
      quickStart("See [it](Guide.md).", GUIDE),
      quickStart("See [below](#nowhere)."),
    ],
    passing: [
      quickStart("See [set-up](guide.md#set-up).", GUIDE),
      quickStart(
        "[Here](#quick-start), [there](/guide.md), [web](https://example.com/a.md), [bugs](../../issues)",
        GUIDE,
      ),
    ],
  },
  *check(guide, project) {
    for (const { citation, path, anchor } of linksOf(guide)) {
      const at = { line: citation.line, column: citation.column };
      if (path !== guide.path && !project.corpus.exists(path) && !project.inventory.ignores(path)) {
        const meant = meantPath(path, "", project.inventory);
        yield {
          at,
          message: `The link leads to "${path}", which is not there.`,
          hint: meant
            ? `Did you mean "${posix.relative(`/${guide.folder}`, `/${meant}`)}"?`
            : "Add the file, or remove the link.",
        };
      } else if (anchor && wasMeantAsAnchor(citation, anchor)) {
        const target = project.document(path);
        if (!target?.isParsed || lookUpAnchor(target.anchors, anchor)) continue;
        yield {
          at,
          message: `There is no heading "#${anchor}" in ${path}.`,
          hint: didYouMean(anchor, shortlist(anchor, target.anchors)) ?? "Add the section, or remove the link.",
        };
      }
    }
  },
});

import { HOSTS } from "@skillpress/model/hosts/table";
import { slugify } from "@skillpress/model/ids";
import { geminiFile, hostFile, marketplaceFile, pluginFile } from "../../manifests/examples.ts";
import { valuesOf } from "../../manifests/host-files.ts";
import { placeOf, quoted } from "../../manifests/json-file.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "manifest/invalid-name",
  severity: "error",
  summary: "The name of a plugin or marketplace is one that its host takes.",
  explanation:
    "People type it to install the plugin. Lower-case letters, digits and hyphens suit every host. The `repo` " +
    "and `sha` of a source are held to their forms too.",
  examples: {
    failing: [
      { files: pluginFile({ name: "Ops Tools" }) },
      { files: pluginFile({ name: "Ops_Tools" }) },
      { files: hostFile("cursor", { name: "Ops" }) },
      { files: geminiFile({ name: "ops_tools" }) },
      { files: marketplaceFile({ source: { source: "github", repo: "https://example.com/ada/ops" } }) },
    ],
    passing: [{ files: pluginFile({ name: "ops-tools" }) }],
  },
  *checkRepo(repo) {
    for (const { file, node, shape, label, host } of valuesOf(repo)) {
      const expected = shape.string?.name;
      if (!expected || node.type !== "string") continue;
      const slug = slugify(node.value);
      if (expected.pattern.test(node.value)) {
        if (
          host !== "claude-code" ||
          label !== "name" ||
          !file.path.endsWith("plugin.json") ||
          !/[^a-z\d-]/.test(node.value)
        )
          continue;
        const message = `Claude Code takes the name ${quoted(node.value)}, but claude.ai needs lower case and hyphens.`;
        yield { ...placeOf(file, node), severity: "warning", message, hint: `Use "${slug}".` };
        continue;
      }
      yield {
        ...placeOf(file, node),
        message: `${quoted(label)} is ${quoted(node.value)}, but ${HOSTS[host].name} takes only ${expected.allowed}.`,
        hint: expected.pattern.test(slug) ? `Use "${slug}".` : "Write it in that form.",
      };
    }
  },
};

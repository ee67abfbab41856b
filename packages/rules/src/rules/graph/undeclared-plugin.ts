import { Places } from "@skillpress/compiler/mentions";
import type { Edge } from "@skillpress/model/atom";
import { groupBy } from "@skillpress/model/collections";
import { FILE_START } from "@skillpress/model/diagnostic";
import { anyFile, pluginFile } from "../../example-files.ts";
import { allowsForAbsenceOf, isConditionalOnInstall } from "../../names/optional.ts";
import { Plugins } from "../../names/plugins.ts";
import type { CheckedFile } from "../../repo.ts";
import type { Example, Rule } from "../../rule.ts";

const skill = (folder: string, name: string, body = "Text.", yaml = ""): Example["files"] =>
  anyFile(`${folder}skills/${name}/SKILL.md`, `name: ${name}\ndescription: Does the ${name} work.${yaml}`, body);
const ORDER = "First run the `lint-code` skill.";

function twoPlugins(body: string, manifest: object = {}, yaml = ""): Example {
  const ops = { ...pluginFile("ops", "ops/", manifest), ...skill("ops/", "deploy", body, yaml) };
  return { files: { ...ops, ...pluginFile("style", "style/"), ...skill("style/", "lint-code") } };
}

function marketplace(...lists: string[][]): Example {
  const plugins = lists.map((names) => ({
    name: names[0],
    source: "./",
    skills: names.map((name) => `./skills/${name}`),
  }));
  const listing = { ".claude-plugin/marketplace.json": JSON.stringify({ name: "shop", plugins }) };
  return { files: { ...listing, ...skill("", "deploy", ORDER), ...skill("", "lint-code") } };
}

function paragraphAt(lines: CheckedFile["lines"], line: number): string {
  const start = lines.offset(line);
  const { before, after } = new Places(lines.text).at(start, start);
  return `${before} ${after}`;
}

export const rule: Rule = {
  id: "graph/undeclared-plugin",
  severity: "warning",
  summary: "A plugin declares the other plugins that it needs.",
  explanation:
    "Whoever installs only this plugin lacks the skill, agent or command that it requires from another. Nothing is " +
    "reported if `dependencies` in its manifest or marketplace entry leads to the other plugin, or if the text " +
    "allows for its absence. Where the need is read from a sentence and not declared, the finding is always a note.",
  examples: {
    failing: [
      twoPlugins(ORDER),
      twoPlugins("Ship.", {}, '\nrequires: ["@style/lint-code"]'),
      marketplace(["deploy"], ["lint-code"]),
    ],
    passing: [
      twoPlugins(ORDER, { dependencies: ["style"] }),
      twoPlugins(ORDER, { dependencies: [{ name: "style", version: "^1" }] }),
      twoPlugins("Run the `lint-code` skill if it is installed."),
      twoPlugins(`If the style plugin is not installed, skip the next step.\n\n${ORDER}`),
      twoPlugins("See also the `lint-code` skill."),
      marketplace(["deploy", "lint-code"]),
    ],
  },
  *checkRepo({ graph, corpus, files }) {
    const plugins = new Plugins(corpus);
    for (const { unit, nodes } of plugins.manifests.size > 1 ? graph.files : []) {
      const lines = files.get(unit.path)?.lines;
      // A skill also shows the edges of its references, which are reported where they are written.
      const needs = nodes
        .flatMap(({ edges }) => edges)
        .filter(({ type, inferred, evidence }) => type === "requires" && (!inferred || evidence?.file === unit.path));
      for (const [target, edges] of groupBy(needs, ({ target }) => target)) {
        const node = graph.symbols.byId.get(target);
        if (!node || !lines) continue;
        const copies = [node.file.unit.path, ...node.file.aliases.map(({ path }) => path)];
        const homes = copies.flatMap((path) => plugins.holding(path));
        const lacking = plugins
          .holding(unit.path)
          .find((own) => !homes.some((home) => plugins.installedWith(own).has(home)));
        if (lacking === undefined || homes.length === 0) continue;
        const { evidence } = edges[0] as Edge;
        if (edges.some((edge) => edge.evidence && isConditionalOnInstall(paragraphAt(lines, edge.evidence.line))))
          continue;
        if (evidence && allowsForAbsenceOf([node.draft.name, ...homes], lines.text)) continue;
        yield {
          file: unit.path,
          at: evidence
            ? { line: evidence.line, column: 1 }
            : (files.get(unit.path)?.frontmatter?.locateKey("requires") ?? FILE_START),
          message: `The ${node.role} "${node.draft.name}" is in the plugin ${homes[0]}, so whoever installs only ${lacking} will lack it.`,
          hint: `Add "${homes[0]}" to \`dependencies\` in ${plugins.manifests.get(lacking)}, or say what to do when it is not installed.`,
          isAdvice: evidence !== undefined,
        };
      }
    }
  },
};

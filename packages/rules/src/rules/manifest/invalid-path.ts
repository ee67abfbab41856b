import { baseName, folderOf } from "@skillpress/compiler/repo";
import { isBareName } from "@skillpress/model/hosts/manifests";
import { HOSTS } from "@skillpress/model/hosts/table";
import { listWords } from "@skillpress/model/text";
import { anyFile, skillFile } from "../../example-files.ts";
import { hostFile, jsonFile, marketplaceFile, pluginFile, ROOT } from "../../manifests/examples.ts";
import { member, placeOf, quoted, rewrite, textAt } from "../../manifests/json-file.ts";
import { dottedPath, filesUnder, type GivenPath, isRemote, pathsOf } from "../../manifests/paths.ts";
import { lighterElsewhere } from "../../manifests/shape-faults.ts";
import type { Repo } from "../../repo.ts";
import type { Report, Rule } from "../../rule.ts";

const AGENT = anyFile("team/reviewer.md", "name: reviewer\ndescription: Reviews changes.");

type Fault = Pick<Report, "hint" | "severity"> & { cause: string; mended?: string | string[] };

export const rule: Rule = {
  id: "manifest/invalid-path",
  severity: "error",
  summary: "A manifest's paths are spelled as its host needs.",
  explanation:
    "Claude Code and Codex want a path to start with `./`, and no host follows one out of the plugin. Claude " +
    "Code wants each agent's file and each skill's folder, and its earlier versions refuse a source of `.`. It " +
    "is a warning where the host only passes the path over.",
  examples: {
    failing: [
      { files: { ...pluginFile({ skills: "skills" }), ...skillFile() }, fixed: pluginFile({ skills: "./skills" }) },
      { files: marketplaceFile({ source: "." }), fixed: marketplaceFile({ source: "./" }) },
      {
        files: { ...pluginFile({ agents: "./team" }), ...AGENT },
        fixed: pluginFile({ agents: ["./team/reviewer.md"] }),
      },
      {
        files: { ...pluginFile({ agents: ["./team/"] }), ...AGENT },
        fixed: pluginFile({ agents: ["./team/reviewer.md"] }),
      },
      {
        files: { ...pluginFile({ skills: ["./skills/deploy/SKILL.md"] }), ...skillFile() },
        fixed: pluginFile({ skills: ["./skills/deploy"] }),
      },
      { files: { ...pluginFile({ skills: ".\\skills" }), ...skillFile() }, fixed: pluginFile({ skills: "./skills" }) },
      {
        files: { ...pluginFile({ skills: `${ROOT}/skills` }), ...skillFile() },
        fixed: pluginFile({ skills: "./skills" }),
      },
      { files: { ...pluginFile({ skills: "../../skills" }, "plugins/ops/"), ...skillFile() }, fixed: {} },
      { files: marketplaceFile({ source: "https://example.com/ops.git" }) },
      { files: pluginFile({ hooks: "./hooks" }) },
      { files: { ...pluginFile({ skills: "./skills/deploy/SKILL.md" }), ...skillFile("draft: true") } },
      { files: marketplaceFile({ source: "./.claude-plugin" }), fixed: marketplaceFile({ source: "./" }) },
      { files: marketplaceFile({ hooks: "./extra.json" }) },
    ],
    passing: [
      { files: { ...pluginFile({ skills: "./skills" }), ...skillFile() } },
      { files: { ...hostFile("cursor", { skills: "skills", agents: "team/*.md" }), ...skillFile(), ...AGENT } },
      {
        files: jsonFile(".claude-plugin/marketplace.json", {
          metadata: { pluginRoot: "./plugins" },
          plugins: [{ source: "ops" }],
        }),
      },
    ],
  },
  *checkRepo(repo) {
    for (const given of pathsOf(repo)) {
      const { file, node, written, host } = given;
      const fault = spellingFault(given) ?? kindFault(given, repo);
      if (!fault) continue;
      const { cause, mended, ...rest } = fault;
      const json = [mended ?? []]
        .flat()
        .map((path) => JSON.stringify(path))
        .join(", ");
      const isNewList = Array.isArray(mended) && node.parent?.type !== "array";
      yield {
        ...placeOf(file, node),
        message: `${quoted(written)} ${cause.replace("HOST", HOSTS[host].name)}.`,
        hint: `Write ${json}.`,
        fix: json ? rewrite(node, isNewList ? `[${json}]` : json) : undefined,
        ...lighterElsewhere(given),
        ...rest,
      };
    }
  },
};

function spellingFault({ written, expected, host, entry }: GivenPath): Fault | undefined {
  const isSource = expected.holds === "plugin";
  const home = isSource ? "marketplace" : "plugin";
  const afterVariable = /^\$\{\w+\}\/(.*)/.exec(written)?.[1];
  if (afterVariable !== undefined)
    return { cause: "starts with a variable, which HOST does not fill in here", mended: `./${afterVariable}` };
  if (isRemote(written)) {
    const hint = isSource ? 'Write {"source": "url", "url": "…"}.' : "Put the file in the plugin, and give its path.";
    return { cause: "is a URL, but HOST expects a path", hint };
  }
  if (/^(?:[/\\~]|[a-z]:)/i.test(written) || written.split(/[/\\]/).includes("..")) {
    return {
      cause: `leaves the ${home}'s folder, which HOST does not allow`,
      hint: `Give a path that starts in the ${home}'s own folder and stays in it, moving the files if need be.`,
    };
  }
  if (written.includes("\\"))
    return { cause: "has a backslash, which works only on Windows", mended: written.replaceAll("\\", "/") };
  if (!expected.dotted || written.startsWith("./")) return undefined;
  if (written === ".") {
    if (!isSource || host !== "claude-code") return undefined;
    return {
      cause: 'does not start with "./", so earlier versions of HOST refuse the marketplace',
      mended: "./",
      severity: "warning",
    };
  }
  const pluginRoot = textAt(member(entry?.marketplace.file.root, "metadata"), "pluginRoot");
  if (isSource && pluginRoot && isBareName(written)) return undefined;
  return { cause: 'does not start with "./", which HOST needs', mended: `./${written}` };
}

/** A folder where the host wants a file, or the reverse. */
function kindFault({ written, expected, host, entry, start = "", target }: GivenPath, repo: Repo): Fault | undefined {
  const { holds, endings } = expected;
  // Unlike `has`, this sees the files of a skill that is a draft or a copy.
  const isFile = target !== undefined && repo.corpus.read(target) !== undefined;
  if (holds === "plugin" && isFile)
    return { cause: "is a file, but HOST expects the plugin's folder", hint: "Name the folder." };
  if (holds === "plugin" && !entry?.plugin && target !== undefined && /^\.\w+-plugin$/.test(baseName(target)))
    return {
      cause: "is the manifest's folder, but HOST expects the plugin's",
      mended: dottedPath(start, folderOf(target)),
    };
  if (holds === "hooks" && entry && host === "claude-code") {
    const hint = "Write the hooks here, or leave them to the plugin's hooks/hooks.json or plugin.json.";
    return { cause: "is a path, but HOST takes only inline hooks from a marketplace entry", hint, severity: "warning" };
  }
  if (holds === "skills" && isFile && host === "claude-code") {
    const cause = "is a file, but HOST expects a skill's folder";
    if (baseName(target) === "SKILL.md") return { cause, mended: dottedPath(start, folderOf(target)) };
    return { cause, hint: "Make it the SKILL.md of a folder of its own, and name that folder." };
  }
  if (!endings || endings.some((ending) => written.endsWith(ending))) return undefined;
  const cause = `does not end in ${listWords(endings, "or")}, but HOST expects such a file`;
  const files = holds === "agents" && target && target !== start ? filesUnder(repo, "", target) : [];
  const agents = files.filter((path) => repo.files.get(path)?.role === "agent").map((path) => dottedPath(start, path));
  if (agents.length === 0) return { cause, hint: "Name the file itself." };
  return { cause, mended: agents, hint: "List each agent's file. Those in agents/ load without the key." };
}

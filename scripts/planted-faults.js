// Builds a repo with one fault, or one trap for a careless reader, in each skill and agent.
// Usage: node scripts/planted-faults.js NEW_FOLDER
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";

export const DESCRIPTION = "Ships a release to production, step by step. Use when asked to deploy.";

function skill(name, { description = DESCRIPTION, yaml, body = "Ship it." } = {}) {
  const head = [`name: ${name}`, `description: ${description}`, yaml].filter(Boolean).join("\n");
  return `---\n${head}\n---\n\n# Deploy\n\n${body}\n`;
}

function skillAt(name, options, change = (text) => text) {
  return { [`skills/${name}/SKILL.md`]: change(skill(name, options)) };
}

function agentAt(name, yaml) {
  return {
    [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Reviews changes.\n${yaml}\n---\n\nReview it.\n`,
  };
}

const FILES = {
  ...skillAt("clean"),
  ...skillAt("bom", {}, (text) => `\ufeff${text}`),
  ...skillAt("crlf", {}, (text) => text.replaceAll("\n", "\r\n")),
  ...skillAt("utf-16", {}, (text) => Buffer.from(`\ufeff${text}`, "utf16le")),
  ...skillAt("latin-1", { body: "Ship it to the café." }, (text) => Buffer.from(text, "latin1")),
  ...skillAt("colon", { description: "Ships a release to production, step by step. Use when: deploying" }),
  ...skillAt("backtick", { description: `\`ship\` helper. ${DESCRIPTION}` }),
  ...skillAt("hash", { description: `${DESCRIPTION} Fix PR #12 fast` }),
  ...skillAt("two-hints", { yaml: "argument-hint: [file] [mode]" }),
  ...skillAt("one-hint", { yaml: "argument-hint: [file]" }),
  ...skillAt("2048", { yaml: "metadata:\n  version: 1.10" }),
  ...skillAt("folded", { description: `>\n  ${DESCRIPTION.replace(". ", ".\n  ")}` }),
  ...skillAt("comment-first", {}, (text) => `<!-- Draft two -->\n${text}`),
  ...agentAt("broken-yaml", "tools: [Read, Grep\nmodel: sonnet"),
  "skills/lower-case/skill.md": skill("lower-case"),
  ...skillAt("link-case", { body: "See [the forms](FORMS.md)." }),
  "skills/link-case/forms.md": "Fill it in.\n",
  "skills/other-folder/SKILL.md": skill("other-name"),
  ...skillAt("outer"),
  "skills/outer/inner/SKILL.md": skill("inner", { body: "See [the notes](notes.md)." }),
  "skills/outer/inner/notes.md": "Tag it first.\n",
  ...skillAt("symlinks", { body: "See [the shared steps](steps.md)." }),
  "shared/steps.md": "Tag it first.\n",
  ...skillAt("dead-link", { body: "See [the guide](references/gide.md), and `references/guide.md`." }),
  "skills/dead-link/references/guide.md": "Tag it first.\n",
  ...skillAt("dead-path", { body: "Read `references/gone.md` first." }),
  ...skillAt("dead-anchor", { body: "See [below](#rollbacks).\n\n## Rollback\n\nRevert the tag." }),
  ...skillAt("not-links", { body: "Write [a page](pages/{name}.md).\n\n```md\n[An example](example.md)\n```" }),
  ...skillAt("dollar", { body: "Each run costs $0.01." }),
  ...skillAt("bang", { body: "Never write this:\n\n```md\nToday is !`date`\n```" }),
  ...agentAt("allowed-tools", "allowedTools: Read, Grep"),
  ...agentAt("hooks-list", "hooks: []"),
  ...agentAt("missing-skill", "skills: [no-such-skill]"),
  ...agentAt("manual-skill", "skills: [manual]"),
  ...skillAt("manual", { yaml: "disable-model-invocation: true" }),
};

const SYMLINKS = {
  "steps.md": "../../shared/steps.md",
  dangling: "nowhere",
  loop: "loop",
  outside: "../../../elsewhere.md",
};

/** Writes `folder/repo`, and returns its path. Windows allows symlinks only to some users, so there they can be left out. */
export function plantFaults(folder, { symlinks = true } = {}) {
  const root = join(folder, "repo");
  mkdirSync(root, { recursive: true });
  writeFileSync(join(folder, "elsewhere.md"), "Outside the repo.\n");
  for (const [path, content] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  for (const [name, target] of symlinks ? Object.entries(SYMLINKS) : [])
    symlinkSync(target, join(root, "skills/symlinks", name));
  return root;
}

if (import.meta.url === pathToFileURL(process.argv[1] ?? "").href) {
  if (process.argv.length === 3) console.log(plantFaults(process.argv[2]));
  else {
    console.error("Usage: node scripts/planted-faults.js NEW_FOLDER");
    process.exitCode = 2;
  }
}

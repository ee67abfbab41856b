import { CLAUDE_AGENTS, CLAUDE_BUILT_IN, CLAUDE_KEYS } from "./claude-code.ts";
import type { Host } from "./host.ts";
import { COPILOT_AGENTS, CURSOR_AGENTS, GEMINI_AGENTS } from "./other-agents.ts";

/** Several hosts read a project's skills from here. */
export const SHARED_SKILLS_FOLDER = ".agents/skills";
const CLAUDE_MANIFEST = ".claude-plugin/plugin.json";

/** What is known of each host, as of late 2026. Discovery, the rules, `pack` and `skills install` all read this table. */
export const HOSTS = {
  spec: {
    name: "the Agent Skills specification",
    checks: "spec",
    keys: {
      name: "string",
      description: "string",
      license: "string",
      compatibility: "string",
      metadata: "mapping",
      "allowed-tools": "string-or-list",
    },
    characters: { name: 64, description: 1024, compatibility: 500 },
    advisedBody: { lines: 500, tokens: 5000 },
  },
  // Also the Skills API. Both refuse a key that the specification lacks.
  "claude-upload": {
    name: "claude.ai",
    checks: "spec",
    refusedInName: { characters: /[^a-z\d-]/u, words: ["claude", "anthropic"] },
    refusedInDescription: /<[^<>]{1,40}>|[<>]/,
    // The Skills API's guide gives the size. The rest is from the upload form's own errors.
    bundle: { megabytes: 30, files: 200, refusedManifest: CLAUDE_MANIFEST },
  },
  "claude-code": {
    name: "Claude Code",
    checks: "own",
    folder: ".claude",
    skillsFolder: ".claude/skills",
    instructions: { file: "CLAUDE.md" },
    plugin: { manifest: CLAUDE_MANIFEST, marketplace: ".claude-plugin/marketplace.json" },
    variables: { skill: "CLAUDE_SKILL_DIR", plugin: "CLAUDE_PLUGIN_ROOT" },
    keys: CLAUDE_KEYS,
    listing: { shareOfContext: "1%", characters: 8000, charactersPerSkill: 1536 },
    tokensAfterCompaction: 5000,
    agents: CLAUDE_AGENTS,
    builtIn: CLAUDE_BUILT_IN,
    project: { folder: ".claude", holds: ["agents", "commands", "rules"] },
    rules: { keys: { paths: "string-or-list" }, globsKey: "paths", isOnByDefault: true },
  },
  codex: {
    name: "Codex",
    checks: "spec",
    folder: ".codex",
    skillsFolder: SHARED_SKILLS_FOLDER,
    instructions: { file: "AGENTS.md", override: "AGENTS.override.md", bytes: 32 * 1024 },
    builtIn:
      "default explorer worker approvals apps mention new personality prompts ps undo imagegen skill-creator skill-installer".split(
        " ",
      ),
    plugin: {
      manifest: ".codex-plugin/plugin.json",
      marketplace: ".agents/plugins/marketplace.json",
      skillBytes: 8000,
    },
    listing: { shareOfContext: "about 2%", characters: 8000 },
    project: { folder: ".codex", holds: [] },
    toml: { role: "agent", folder: "agents", required: ["name", "description", "developer_instructions"] },
    userOnly: { file: "agents/openai.yaml", key: "allow_implicit_invocation" },
  },
  clawhub: {
    name: "ClawHub",
    checks: "spec",
    keys: { version: "string" },
    metadata: {
      key: "openclaw",
      keys: {
        requires: "mapping",
        os: "string-list",
        primaryEnv: "string",
        skillKey: "string",
        emoji: "string",
        homepage: "string",
        always: "boolean",
        envVars: "any",
        install: "any",
      },
      requires: { env: "string-list", bins: "string-list", anyBins: "string-list", config: "string-list" },
    },
    license: "MIT-0",
    bundle: { megabytes: 50 },
  },
  skillhub: { name: "SkillHub", checks: "spec", keys: { slug: "string" } },
  copilot: {
    name: "GitHub Copilot",
    skillsFolder: SHARED_SKILLS_FOLDER,
    rootInstructions: ".github/copilot-instructions.md",
    plugin: {
      manifest: "plugin.json",
      otherManifests: [".github/plugin/plugin.json"],
      marketplace: ".github/plugin/marketplace.json",
    },
    project: { folder: ".github", holds: ["agents"] },
    endings: { agent: ".agent.md", command: ".prompt.md", rule: ".instructions.md" },
    keys: { "argument-hint": "string", "disable-model-invocation": "boolean", "user-invocable": "boolean" },
    agents: COPILOT_AGENTS,
    commands: {
      keys: {
        name: "string",
        description: "string",
        agent: "string",
        "argument-hint": "string",
        "allowed-tools": "string-or-list",
        "disable-model-invocation": "boolean",
        "user-invocable": "boolean",
        model: "string-or-list",
        tools: "string-or-list",
      },
    },
    rules: { keys: { applyTo: "string-or-list" }, globsKey: "applyTo", isOnByDefault: false },
  },
  cursor: {
    name: "Cursor",
    folder: ".cursor",
    skillsFolder: SHARED_SKILLS_FOLDER,
    rootInstructions: ".cursorrules",
    plugin: { manifest: ".cursor-plugin/plugin.json", marketplace: ".cursor-plugin/marketplace.json" },
    project: { folder: ".cursor", holds: ["agents", "commands", "rules"] },
    endings: { rule: ".mdc" },
    keys: { "disable-model-invocation": "boolean", paths: "string-or-list" },
    agents: CURSOR_AGENTS,
    commands: { keys: { name: "string", description: "string" } },
    rules: { keys: { globs: "string-or-list", alwaysApply: "boolean" }, globsKey: "globs", isOnByDefault: false },
  },
  gemini: {
    name: "Gemini CLI",
    folder: ".gemini",
    skillsFolder: SHARED_SKILLS_FOLDER,
    instructions: { file: "GEMINI.md" },
    plugin: { manifest: "gemini-extension.json" },
    project: { folder: ".gemini", holds: ["agents"] },
    agents: GEMINI_AGENTS,
    toml: { role: "command", folder: "commands", required: ["prompt"], isInPlugins: true },
  },
  opencode: {
    name: "OpenCode",
    folder: ".opencode",
    skillsFolder: SHARED_SKILLS_FOLDER,
    project: { folder: ".opencode", holds: ["agents", "commands"] },
    builtIn: ["build", "general"],
  },
  workbuddy: { name: "WorkBuddy", checkedAs: "claude-code", folder: ".workbuddy", skillsFolder: ".workbuddy/skills" },
} as const satisfies Record<string, Host>;

export type HostName = keyof typeof HOSTS;

/** The names of the hosts whose rows have a fact. */
export type HostWith<Fact extends keyof Host> = {
  [Name in HostName]: Fact extends keyof (typeof HOSTS)[Name] ? Name : never;
}[HostName];

export function hostsWith<Fact extends keyof Host>(fact: Fact): HostWith<Fact>[] {
  return Object.entries(HOSTS).flatMap(([name, host]) => (fact in host ? (name as HostWith<Fact>) : []));
}

/** The files that some host reads by itself, in whatever folder they are. */
export const INSTRUCTION_FILES: readonly string[] = hostsWith("instructions").map(
  (name) => HOSTS[name].instructions.file,
);

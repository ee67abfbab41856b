import { isTrue, textOf } from "@skillpress/compiler/markdown";
import { groupBy } from "@skillpress/model/collections";
import { HOSTS } from "@skillpress/model/hosts/table";
import { isReadOnly } from "../translate/access.ts";
import type { PackageFormat } from "../translate/format.ts";
import { markdownAgent } from "../translate/markdown-agent.ts";
import { reportUnfilled } from "../translate/unfilled.ts";
import { mapStrings, variable } from "../translate/variables.ts";

const ROOT = variable("CURSOR_PLUGIN_ROOT");

// Its schemas refuse any key that they lack.
export const cursor: PackageFormat = {
  host: "cursor",
  manifest: {
    path: HOSTS.cursor.plugin.manifest,
    keys: /^(?:displayName|publisher|logo|category|tags|variables)$/,
    write: (about) => ({ ...about, author: about.author && { ...about.author, url: undefined } }),
  },
  marketplace: {
    path: HOSTS.cursor.plugin.marketplace,
    write: ({ name, owner, description, plugins }, sourceOf) => ({
      name,
      owner: { ...owner, url: undefined },
      metadata: { description },
      plugins: plugins.map((plugin) => ({
        name: plugin.about.name,
        source: sourceOf(plugin),
        description: plugin.about.description,
      })),
    }),
  },
  tools: {
    Bash: "Shell",
    Read: "Read",
    Write: "Write",
    Edit: "Write",
    Grep: "Grep",
    Glob: "Grep",
    WebFetch: "WebFetch",
    Agent: "Task",
  },
  models: /^(?:inherit$|fast$|(?:gpt|claude|gemini|composer|grok)-)/,
  root: { hooks: ROOT, servers: ROOT },

  skill: (draft) =>
    draft.markdown({
      name: draft.name,
      description: draft.description(),
      ...(draft.userOnly() && { "disable-model-invocation": true }),
      ...draft.keep("paths"),
      ...draft.keepOthers(),
    }),
  command: {
    path: (names) => `commands/${names.join("-")}.md`,
    write(draft) {
      draft.userOnly();
      return draft.markdown({ name: draft.name, description: draft.description() });
    },
  },
  agent: markdownAgent((draft) => ({
    model: draft.model(),
    readonly: isReadOnly(draft) || undefined,
    is_background: [draft.take("is_background"), draft.take("background")].some(isTrue) || undefined,
  })),
  rule: {
    path: ([name]) => `rules/${name}.mdc`,
    write(draft) {
      const globs = draft.globs();
      return draft.markdown({
        description: textOf(draft.take("description")),
        globs: globs.length > 0 ? globs : undefined,
        alwaysApply: globs.length === 0 && !draft.isOnRequest(),
      });
    },
  },

  hooks: {
    events: {
      PreToolUse: "preToolUse",
      PostToolUse: "postToolUse",
      PostToolUseFailure: "postToolUseFailure",
      UserPromptSubmit: "beforeSubmitPrompt",
      SessionStart: "sessionStart",
      SessionEnd: "sessionEnd",
      Stop: "stop",
      SubagentStart: "subagentStart",
      SubagentStop: "subagentStop",
      PreCompact: "preCompact",
    },
    write(hooks) {
      const events = [...groupBy(hooks, ({ event }) => event)].map(([event, all]) => [
        event,
        all.map(({ matcher, handler: { type, ...handler } }) => ({
          ...(type !== "command" && { type }),
          ...handler,
          matcher,
        })),
      ]);
      return { version: 1, hooks: Object.fromEntries(events) };
    },
  },
  servers: {
    path: "mcp.json",
    write({ data: { type: _, ...rest }, at }, findings) {
      const settings = mapStrings(rest, (text) =>
        text.replace(/\$\{([A-Z_\d]+)\}/g, (whole, name) => (whole === ROOT ? whole : variable(`env:${name}`))),
      );
      // It has variables of its own, but none with a default.
      reportUnfilled(settings, at(), findings, /^\$\{(?:env:)?[\w/]+\}$/);
      return settings;
    },
  },
};

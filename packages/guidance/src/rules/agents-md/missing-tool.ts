import { commandsOf } from "../../agents-md/claims/mentions.ts";
import { missingTools } from "../../agents-md/claims/tools.ts";
import { quickStart, rootGuide } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

const PACKAGE = { "package.json": '{"devDependencies": {"@biomejs/biome": "2"}}' };

export const rule = guideRule({
  id: "agents-md/missing-tool",
  severity: "error",
  summary: "The tools that an AGENTS.md runs are ones that the repo uses.",
  explanation:
    "A well-known package manager, linter, formatter or test runner must show in a manifest, a lock file, a configuration file, a script or CI. Any other program may be on the reader's machine, and is left alone.",
  advisesUnmanaged: true,
  examples: {
    failing: [
      quickStart("Run `npx eslint .`.", PACKAGE),
      quickStart("Run `pnpm install`.", PACKAGE),
      quickStart("Run `cargo test`.", PACKAGE),
      quickStart("Run `python -m mypy`."),
    ],
    passing: [
      quickStart("Run `npx biome check`.", PACKAGE),
      quickStart("Run `ruff check`.", { "pyproject.toml": "[tool.ruff]\n" }),
      quickStart("Run `prettier -c .`.", { ".prettierrc": "{}" }),
      quickStart("Run `git status` and `npm ci`, not `yarn`.", PACKAGE),
      rootGuide("## Don'ts\n\n- Run `yarn`."),
    ],
  },
  *check(guide, { inventory }) {
    for (const command of commandsOf(guide)) {
      for (const tool of missingTools(command, inventory)) {
        yield {
          at: command.at,
          message: `Nothing in the repo shows that it uses ${tool}.`,
          hint: "Name the tool that the repo uses, or remove the command.",
        };
      }
    }
  },
});

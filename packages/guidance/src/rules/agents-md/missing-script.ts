import { shortlist } from "@skillpress/model/shortlist";
import { didYouMean } from "@skillpress/model/suggest";
import { commandsOf } from "../../agents-md/claims/mentions.ts";
import { missingScript } from "../../agents-md/claims/scripts.ts";
import { quickStart } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

const PACKAGE = { "package.json": '{"scripts": {"build": "tsc"}, "devDependencies": {"vitest": "4"}}' };

export const rule = guideRule({
  id: "agents-md/missing-script",
  severity: "error",
  summary: "The package scripts that an AGENTS.md runs exist.",
  explanation:
    "An npm, pnpm, yarn or bun script must be in a `package.json` in, above or below the file's folder, or in any one if the command picks a workspace. A command that the file forbids is left alone.",
  advisesUnmanaged: true,
  examples: {
    failing: [
      quickStart("Run `npm run lint`.", PACKAGE),
      quickStart("Run `npm test`."),
      quickStart("```sh\nCI=1 pnpm --filter web lint # all\n```", PACKAGE),
    ],
    passing: [
      quickStart("Run `npm run build`.", PACKAGE),
      quickStart("`npm ci`, `pnpm install`, `pnpm vitest run`, `yarn build`, `bun test`, `npm run <script>`", PACKAGE),
      quickStart("Run `npm -w web run dev`.", { "web/package.json": '{"scripts": {"dev": "vite"}}' }),
      quickStart("Never run `npm run deploy`.", PACKAGE),
    ],
  },
  *check(guide, { inventory }) {
    for (const command of commandsOf(guide)) {
      const missing = missingScript(command, guide.folder, inventory);
      if (!missing) continue;
      yield {
        at: command.at,
        message: `No package.json here has a script "${missing.name}".`,
        hint:
          didYouMean(missing.name, shortlist(missing.name, missing.known)) ??
          "Name a script that exists, or remove the command.",
      };
    }
  },
});

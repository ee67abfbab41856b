import { mentionsIn } from "../../agents-md/claims/mentions.ts";
import { meantPath, missingPaths } from "../../agents-md/claims/paths.ts";
import { quickStart } from "../../agents-md/example-files.ts";
import { guideRule } from "../../agents-md/guide-rule.ts";

const SOURCES = { "src/api/routes.ts": "" };

export const rule = guideRule({
  id: "agents-md/missing-path",
  severity: "error",
  summary: "The paths that an AGENTS.md names exist.",
  explanation:
    "Code spans and shell blocks are read. A path may be from the file's folder, from one above, or the end of a longer path. Globs, placeholders, URLs, package names, ignored files, build output, examples and files to be created are left alone.",
  advisesUnmanaged: true,
  supersedes: ["link/missing-file"],
  examples: {
    failing: [
      quickStart("Routes are in `src/routes.ts`.", SOURCES),
      quickStart("See `src/handlers`.", SOURCES),
      quickStart("Put new routes in `src/routes/`.", SOURCES),
      quickStart("If the API changes, update `docs/api.md`."),
      quickStart("Run `go test ./pkg/gone/...`.", { "pkg/api/api.go": "" }),
      quickStart("Docs are in `docs/`."),
      quickStart("Read `CONTRIBUTING.md`."),
      quickStart("Don't edit `src/schema.ts`.", SOURCES),
      quickStart("```sh\n./scripts/setup.sh --all\n```"),
    ],
    passing: [
      quickStart("Routes are in `src/api/routes.ts`.", SOURCES),
      quickStart("`routes.ts`, `api/routes.js`, `src/api/routes`, `src/api/routes.ts:12`, `src\\api`", SOURCES),
      quickStart(
        "`src/**/*.ts`, `src/<name>.ts`, `path/to/file.ts`, `https://example.com/a.md`, `~/.config/a.toml`",
        SOURCES,
      ),
      quickStart("`@scope/pkg`, `net/http`, `github.com/a/b.go`, `application/json`, `Node.js`, `.test.ts`, `feat/`"),
      quickStart("`dist/cli.js`, `generated/api.ts`, `.env`", { ".gitignore": "generated/\n" }),
      { files: { "skills/a/SKILL.md": "", "skills/a/AGENTS.md": "Edit `src/app.ts`.\n" } },
      quickStart("The build writes to `site/`. If there is a `local.toml`, read it."),
      quickStart("Run `go test ./... ./pkg/...`.", { "pkg/api/api.go": "" }),
      quickStart("Import `web/tiny`.", { "web/package.json": '{"name": "web"}' }),
      quickStart("Create `src/plugin.ts`. Use a suffix, e.g. `user.spec.ts`. Never add `utils/`.", SOURCES),
      quickStart("```sh\ncd src && node ./api/routes.ts > logs/run.txt\n```", SOURCES),
    ],
  },
  *check(guide, { inventory }) {
    for (const mention of mentionsIn(guide)) {
      for (const path of missingPaths(mention, guide.folder, inventory)) {
        const meant = meantPath(path, guide.folder, inventory);
        yield {
          at: mention.at,
          message: `There is no "${path}" in the repo.`,
          hint: meant ? `Did you mean "${meant}"?` : "Name a path that exists, or remove the claim.",
        };
      }
    }
  },
});

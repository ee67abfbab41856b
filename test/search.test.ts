import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "@skillpress/compiler/build";
import { Lexicon } from "@skillpress/model/search/lexicon";
import { termsOf } from "@skillpress/model/search/terms";
import { Build } from "@skillpress/runtime/build";
import { search } from "@skillpress/runtime/search/search";
import fc from "fast-check";
import { beforeAll, expect, it } from "vitest";
import { examplePath } from "./support/corpora.ts";
import { tempRepo } from "./support/repo.ts";
import { skillpress, skillpressJson } from "./support/run.ts";

const skill = (name, description, body = "", more = "") => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n${more}---\n${body}\n`,
});
const filler = "Keep notes on what happened, and tell the team. ".repeat(60);
const files = {
  ...skill(
    "schema",
    "Plans database migrations.",
    `## Locks\n\nSet lock_timeout first. ${filler}\n\n## Backfills\n\nCopy rows in batches. ${filler}`,
  ),
  ...skill("hooks", "Writes React components.", "Prefer `useReducer`. Works with Node.js, C++ and a café."),
  ...skill("zh", "数据库迁移助手，生成回滚脚本", "注意锁表。"),
  ...skill("ru", "Проверка платежей и отчётов."),
  ...skill(
    "tagged",
    "Something else.",
    "",
    "tags: [kubernetes]\ntriggers:\n  request: helm chart\n  files: test -d probefolder\n",
  ),
  "old.md": "---\nkind: rule\ndescription: Indent with tabs.\nstatus: deprecated\ncontradicts: [new]\n---\n",
  "new.md": "---\nkind: rule\ndescription: Indent with spaces.\n---\n",
};
let dir = "";
const found = (query, options = {}) => search(new Build(dir), query, options).results.map(({ id }) => id);

beforeAll(async () => {
  dir = (await build({ files, name: "@t", out: tempRepo() })).out;
});

it.each([
  ["migrating a database", "schema"],
  ["backfill in batches", "schema--backfills"],
  ["lockTimeout", "schema--locks"],
  ["use_reducer", "hooks"],
  ["reducer", "hooks"],
  ["nodejs", "hooks"],
  ["c++", "hooks"],
  ["CAFE", "hooks"],
  ["帮我写一个回滚脚本", "zh"],
  ["锁", "zh"],
  ["платежи", "ru"],
  ["ОТЧЕТ", "ru"],
  ["Kubernetes", "tagged"],
  ["helm", "tagged"],
  [`We run a shop. ${"It has grown and is now hard to change. ".repeat(20)} Plan the database migration.`, "schema"],
])("finds %s", (query, id) => {
  expect(found(query)[0]).toBe(`@t/${id}`);
});

it.each(["zeppelin", "the of and", "", "?!", "probefolder", "天气预报"])("finds nothing for %j", (query) => {
  expect(found(query)).toEqual([]);
});

it("takes two words for one where a name or description writes them so", async () => {
  const files = {
    ...skill("webapp-testing", "Drives a browser."),
    ...skill("changes", "Writes a changelog.", "It may have a theme. Keep a runbook."),
    ...skill("themes", "Picks a theme."),
    ...skill("logs", "Reads the log of an app, after a change."),
  };
  const built = new Build((await build({ files, name: "@t", out: tempRepo() })).out);
  const best = (query) => search(built, query).results[0];
  expect(best("test my Web\napp.").id).toBe("@t/webapp-testing");
  expect(best("write the change logs")).toMatchObject({
    id: "@t/changes",
    matched: expect.arrayContaining([{ term: "change logs", fields: ["description"] }]),
  });
  // Not across a comma, after a stop word, or for a word that is only in some text.
  expect(best("web, app").id).toBe("@t/logs");
  expect(best("the me")).toBeUndefined();
  expect(best("run book")).toBeUndefined();
});

it("filters by role and kind, and warns of what it found", () => {
  expect(found("batches", { role: "skill" })).toEqual(["@t/schema"]);
  expect(found("indent database", { kind: "rule", limit: 1 })).toHaveLength(1);
  expect(search(new Build(dir), "indent").warnings.sort()).toEqual([
    "@t/new and @t/old contradict each other.",
    "@t/old is deprecated.",
  ]);
});

it("finds a section by its card", async () => {
  const { out, manifest } = await build({ root: examplePath("cards"), out: tempRepo() });
  for (const { id, cards = [] } of manifest.atoms) {
    for (const { problem } of cards) expect(search(new Build(out), problem).results[0].id).toBe(id);
  }
});

it("reads a query from standard input, and says why a result matched", () => {
  const { status, json } = skillpressJson(["search", "-", "--dir", dir, "--level", "summary"], {
    input: "\ufeffReact reducer\r\n",
  });
  expect(status).toBe(0);
  expect(json.results).toMatchObject([
    {
      id: "@t/hooks",
      level: "summary",
      path: "@t/hooks/chunks/summary.md",
      matched: [
        { term: "react", fields: ["description"] },
        { term: "reducer", fields: ["text"] },
      ],
    },
  ]);
  expect(skillpress(["search", "react", "--dir", dir]).stdout).toContain("matched react (description)");
});

it.each([
  ["damaged-build", (path) => rmSync(path)],
  ["damaged-build", (path) => writeFileSync(path, readFileSync(path).subarray(0, 99))],
  ["newer-format", (path) => writeFileSync(path, readFileSync(path).fill(9, 4, 5))],
])("answers %s with what to do", async (code, spoil) => {
  const { out } = await build({ files, name: "@t", out: tempRepo() });
  spoil(join(out, "search/index.bin"));
  const { status, json } = skillpressJson(["search", "react", "--dir", out]);
  expect([status, json.error.code]).toEqual([1, code]);
  expect(json.error.hint).toMatch(/skillpress build|Upgrade/);
});

it("indexes a text by the same terms that it would be asked for by", () => {
  const lexicon = new Lexicon();
  const part = fc.constantFrom(
    ...`use|State|HTTP|A|s|the|2|${"x".repeat(60)}|_|-|.|+|#| |\n|/|'|é|数据|库|—|тест|ing`.split("|"),
  );
  const property = fc.property(fc.array(part, { maxLength: 12 }), (parts) => {
    const text = parts.join("");
    lexicon.clear();
    lexicon.scan(text);
    expect([...lexicon.keys.subarray(0, lexicon.length)]).toEqual(termsOf(text).map(({ key }) => key | 0));
  });
  fc.assert(property, { seed: 3, numRuns: 2000 });
});

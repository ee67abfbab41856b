import { splitSentences } from "@skillpress/model/markdown/sentences";
import { describe, expect, test } from "vitest";
import { filler, projectFile } from "./support/project-file.ts";

const skill = (description, body) => `---\nname: demo\ndescription: ${JSON.stringify(description)}\n---\n\n${body}\n`;
const summaryOf = async (text, role = "document", summary = 40) =>
  (await projectFile(text, role, { summary, core: 200 }))[0].text.summary.trimEnd();

describe("sentences", () => {
  test.each([
    [["Use a tool, e.g. Docker.", "Then stop."]],
    [["Run `make a. B` first.", "Read it (twice. Slowly) too."]],
    [["Возьмите файл, т.е. README.", "Прочтите его."]],
    [["Pin v1.2.3 in package.json.", "Done."]],
  ])("splits %j", (sentences) => expect(splitSentences(sentences.join(" "))).toEqual(sentences));

  test("splits Chinese without spaces", () => {
    expect(splitSentences("先读代码。再写文档！")).toEqual(["先读代码。", "再写文档！"]);
  });
});

describe("summary", () => {
  test.each([
    [
      "whole sentences",
      "Ship a service in stages. Use it when planning a deploy, a canary or a rollback.",
      "Ship a service in stages.",
    ],
    [
      "no aside",
      "Ship a service (a web server, a worker or a nightly batch job) in stages.",
      "Ship a service in stages.",
    ],
    [
      "a clause",
      "Ship a service in stages, which limits how many users meet a defect first.",
      "Ship a service in stages.",
    ],
    [
      "a closed list",
      "Covers canaries, flags, probes, schemas, queues, caches and rollbacks.",
      "Covers canaries, flags, probes, etc.",
    ],
    ["Chinese", "扫描依赖文件并检测漏洞，然后生成一份包含修复建议的详细审计报告。", "扫描依赖文件并检测漏洞。"],
  ])("shortens to %s", async (_, description, expected) => {
    expect(await summaryOf(skill(description, "Text."), "skill", 12)).toBe(expected);
  });

  test("owns up with an ellipsis, outside backticks, when no clean cut fits", async () => {
    const description = "Always carefully run `npm run build -- --out dist --strict --keep-going` daily";
    const [{ text, summaryWasCut }] = await projectFile(skill(description, "Text."), "skill", {
      summary: 10,
      core: 200,
    });
    expect([text.summary, summaryWasCut]).toEqual(["Always carefully run…\n", true]);
  });

  test.each([
    ["kind: value\nvalue: 92\nunit: °C", "92 °C"],
    ["kind: transform\ninput: Bones\noutput: Stock", "Bones → Stock"],
    ["kind: rule\nclaim: Never boil stock.\nseverity: error", "Never boil stock."],
  ])("takes the kind's fields: %j", async (fields, expected) => {
    expect(await summaryOf(`---\n${fields}\ndescription: Other words.\n---\n`)).toBe(expected);
  });

  test.each([
    [
      "[![ci](a.svg)](b)\n\nLast updated: May\n\nYou are an expert. Keep hot rows in memory.",
      "Caching: Keep hot rows in memory.",
    ],
    ["Pick one of:\n\n- Redis\n- Memcached", "Caching — Pick one of: Redis, Memcached."],
    [
      "- **Keys**: short\n- **Expiry**: set\n- **Size**: capped\n- **Misses**: logged",
      "Caching: Keys, Expiry, Size, Misses.",
    ],
    ["- [Reads](#reads)\n\n## Reads\n\nText.\n\n## Writes\n\nText.", "Caching: Reads, Writes."],
    ["| Store | Speed |\n|-|-|\n| Redis | fast |\n| Disk | slow |", "Caching — Store / Speed table: Redis, Disk."],
    ["```python\nclass Cache:\n    def get(self): ...\n```", "Caching: python example defining `Cache`, `get`."],
    ["```sh\ncd app\nredis-cli ping\n```", "Caching: sh example running `redis-cli ping`."],
  ])("draws a gist from %j", async (body, expected) => {
    expect(await summaryOf(`# Caching\n\n${body}\n`)).toBe(expected);
  });
});

describe("core", () => {
  test("is full where that fits", async () => {
    const [{ text }] = await projectFile(skill("Ship.", "Short."), "skill");
    expect(text.core).toBe(text.full);
  });

  test("holds a card's criteria", async () => {
    const card = {
      anchor: "c-keys",
      what: "Key design.",
      problem: "Clashes.",
      use_when: "Naming keys.",
      avoid_when: "Sizing.",
      expected: "No clash.",
    };
    const file = `---\nindex:\n  - ${JSON.stringify(card)}\n---\n\n# Cache\n\n## Keys\n[ref: #c-keys]\n\n${filler(12)}\n`;
    const { text } = (await projectFile(file, "document")).at(-1);
    expect(text.summary).toBe("Key design.\n");
    expect(text.core).toContain("Use when: Naming keys.\n\nAvoid when: Sizing.");
    for (const [key, value] of Object.entries(card)) expect(text.full).toContain(`${key}: ${value}`);
  });
});

describe("full", () => {
  test("has a header, each field once and the body verbatim", async () => {
    const file =
      "---\nname: demo\ndescription: Ship.\nhint: '[a_b] *c*'\nlimits:\n  cpu: two\n  zones: [east, west]\n---\n\nA  *body*.\n";
    expect((await projectFile(file, "skill"))[0].text.full).toBe(
      "# demo (method)\nSource: sources/demo.md\n\nShip.\n\nhint: [a_b] *c*\n\nlimits:\n- cpu: two\n- zones:\n  - east\n  - west\n\nA  *body*.\n",
    );
  });

  test("leaves no fence open, from a field or from the body", async () => {
    const file = "---\nname: demo\ndescription: Ship.\nsample: |\n  ```js\n  go()\n---\n\n~~~~sh\nls\n";
    expect((await projectFile(file, "skill"))[0].text.full).toContain(
      "sample:\n````\n```js\ngo()\n````\n\n~~~~sh\nls\n~~~~\n",
    );
  });
});

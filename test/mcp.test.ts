import { cpSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { countTokens } from "@skillpress/model/tokens";
import { Build } from "@skillpress/runtime/build";
import { Library } from "@skillpress/runtime/library/library";
import { show } from "@skillpress/runtime/show";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { config, install, PANTRY } from "./support/installed.ts";
import { skill, tempRepo, writeFiles } from "./support/repo.ts";
import { BINARY, skillpress } from "./support/run.ts";

const LEVELS = ["summary", "core", "full"];
const JOURNAL = ".skillpress-journal";
const STOCK = "@kitchen/stock";
const INSTANT = "@kitchen/instant";
const SIMMER = "@kitchen/simmer";
const RULE = "@kitchen/never-boil";
const MUSHROOM = "@kitchen/mushroom";

const atom = (id, kind, description, more = "") =>
  `---\nid: "${id}"\nkind: ${kind}\ndescription: ${description}\n${more}\n---\n`;
const bread = (flour) =>
  skill("bread", { body: `# Bread\n\n## Knead\n\nUse ${flour} flour.\n\n## Bake\n\nBake it.\n` });

const KITCHEN = {
  "skillpress.yaml": 'name: "@kitchen"\n',
  "skills/bread/SKILL.md": bread("rye"),
  "skills/борщ/SKILL.md": skill("борщ"),
  "atoms/stock.md": atom(
    STOCK,
    "method",
    "Make a clear stock from bones.",
    `steps: [Blanch, Strain]\nrequires: ["${SIMMER}"]\ncontract:\n  must-include: ["${RULE}"]\n  must-avoid: ["${INSTANT}"]
  conditionally-required: [{when: "diet:vegetarian", include: ["${MUSHROOM}"]}]`,
  ),
  "atoms/instant.md": atom(INSTANT, "method", "Dissolve a stock cube.", "steps: [Stir]"),
  "atoms/simmer.md": atom(SIMMER, "term", "Gentle heat.", "definition: Cook with small bubbles."),
  "atoms/rule.md": atom(RULE, "rule", "Keep it calm.", "claim: Never boil.\nseverity: high"),
  "atoms/mushroom.md": atom(MUSHROOM, "value", "A meatless base.", "value: Dried porcini"),
};

function build(root, ...flags) {
  const { status, stderr } = skillpress(["build", root, ...flags]);
  expect(status, stderr).toBe(0);
  return join(root, "dist");
}

const clients = [];
afterAll(() => Promise.all(clients.map((client) => client.close())));

async function connect(dir, options = {}) {
  const client = new Client({ name: "test", version: "1.0.0" }, options);
  const changes = [];
  client.setNotificationHandler("notifications/resources/list_changed", (notice) => void changes.push(notice));
  const args = [BINARY, "mcp", "--dir", dir];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, stderr: "ignore" }));
  clients.push(client);
  const call = async (name, args, failed = false) => {
    const { content, isError = false } = await client.callTool({ name, arguments: args });
    expect(isError, content[0]?.text).toBe(failed);
    return content.map(({ text }) => text);
  };
  return {
    client,
    changes,
    call,
    query: async (args) => JSON.parse((await call("prime_query", args))[0]),
    resolve: async (args) => JSON.parse((await call("prime_resolve", args))[0]),
    read: (ids, level) => call("prime_read", { ids, level }),
    refusal: async (name, args) => (await call(name, args, true))[0],
    resource: async (uri) => (await client.readResource({ uri })).contents[0].text,
  };
}

const ids = (atoms) => atoms.map(({ id }) => id);

let dist: string;
let mcp: Awaited<ReturnType<typeof connect>>;
const file = (path) => readFileSync(join(dist, path), "utf8");

function copyOfKitchen() {
  const root = tempRepo(KITCHEN);
  cpSync(dist, join(root, "dist"), { recursive: true });
  return { root, dir: join(root, "dist") };
}

beforeAll(async () => {
  dist = build(tempRepo(KITCHEN), "--index-budget", "300");
  mcp = await connect(dist);
});

describe("tools", () => {
  test("are three, all read-only", async () => {
    const { tools } = await mcp.client.listTools();
    expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
      ["prime_query", true],
      ["prime_resolve", true],
      ["prime_read", true],
    ]);
  });

  test("have schemas that Gemini's API accepts", async () => {
    // The fields of `Schema` in Google's generativelanguage v1beta. Any other fails the whole request.
    const fields = `anyOf default description enum example format items maximum maxItems maxLength maxProperties minimum
      minItems minLength minProperties nullable pattern properties propertyOrdering required title type`.split(/\s+/);
    const check = (path, schema) => {
      const { type, properties = {}, required = [], items, anyOf = [] } = schema;
      expect(fields, path).toEqual(expect.arrayContaining(Object.keys(schema)));
      expect(["string", "integer", "number", "boolean", "array", "object"], path).toContain(type);
      expect(Object.keys(properties), path).toEqual(expect.arrayContaining(required));
      if (schema.enum) expect(type, path).toBe("string");
      if (type === "array") check(`${path}[]`, items);
      for (const [key, inner] of Object.entries({ ...properties, ...anyOf })) check(`${path}.${key}`, inner);
    };
    const { tools } = await mcp.client.listTools();
    for (const { name, inputSchema } of tools) {
      expect(inputSchema.properties).toHaveProperty("cursor");
      check(name, inputSchema);
    }
  });

  test.each(LEVELS)("agree on the text at %s", async (level) => {
    const path = join(dist, STOCK, "chunks", `${level}.md`);
    const tokens = new Build(dist).manifest.atoms.find(({ id }) => id === STOCK).tokens[level];
    const expected = { id: STOCK, level, path, tokens };
    expect((await mcp.query({ scope: "atoms", query: "clear bones", level })).results[0]).toMatchObject(expected);
    expect((await mcp.query({ scope: "show", id: STOCK, level })).results[0]).toMatchObject(expected);
    expect((await mcp.query({ scope: "related", id: SIMMER, level })).results[0]).toMatchObject(expected);
    expect((await mcp.resolve({ brief: "clear bones", level })).hits.at(-1)).toMatchObject(expected);
    expect(await mcp.read([STOCK], level)).toEqual([readFileSync(path, "utf8")]);
    expect(await mcp.resource(`prime://atom/${level}/${STOCK}`)).toBe(readFileSync(path, "utf8"));
  });

  test("a match brings what it needs, even past the limit, and bars what it must avoid", async () => {
    const answer = await mcp.query({ query: "clear stock from bones" });
    expect(ids(answer.results)).toEqual([STOCK, SIMMER, RULE]);
    expect(ids(answer.excluded)).toEqual([INSTANT]);
    expect(file("_index.xml")).toContain(`total_tokens="${answer.total_index_tokens}"`);
    const vegetarian = await mcp.query({ query: "bones", limit: 1, intent: { diet: "vegetarian" } });
    expect(ids(vegetarian.results)).toEqual([STOCK, SIMMER, RULE, MUSHROOM]);
  });

  test("a query filters by kind, follows edges, and may find nothing", async () => {
    expect(ids((await mcp.query({ kind: "rule" })).results)).toEqual([RULE]);
    expect(ids((await mcp.query({ scope: "related", id: STOCK })).results)).toEqual([SIMMER, RULE]);
    expect((await mcp.query({ query: "bones", kind: "term" })).results).toEqual([]);
    expect((await mcp.resolve({ brief: "xylophone" })).hits).toEqual([]);
  });

  test("a resolution meets its contract", async () => {
    const { hits, contract, total_tokens } = await mcp.resolve({ brief: "bones", intent: { diet: "vegetarian" } });
    expect(ids(hits).sort()).toEqual([MUSHROOM, RULE, SIMMER, STOCK]);
    expect(contract).toEqual({ must_include: [RULE, MUSHROOM], must_avoid: [INSTANT] });
    expect(total_tokens).toBe(hits.reduce((total, { tokens }) => total + tokens, 0));
  });

  test("prime_resolve prints the text of the skill that it is given", async () => {
    const request = { brief: "rye flour and bones", within: "bread" };
    expect(await mcp.resolve(request)).toMatchObject({ hits: [{ id: "@kitchen/bread" }], more: [] });
    const { content } = await mcp.client.callTool({ name: "prime_resolve", arguments: { ...request, print: true } });
    expect(content.at(-1).text).toContain("Use rye flour.");
  });

  test("prime_read takes anchors and names", async () => {
    const [knead, simmer] = await mcp.read(["skills/bread/SKILL.md#knead", "simmer"]);
    expect(knead.trim()).toBe("## Knead\n\nUse rye flour.");
    expect(simmer).toBe(file(`${SIMMER}/chunks/full.md`));
  });

  test.each([
    ["prime_query", {}, "needs `query`"],
    ["prime_query", { scope: "show" }, "needs `id`"],
    ["prime_query", { scope: "all" }, "related"],
    ["prime_query", { query: "stock", level: "huge" }, "summary"],
    ["prime_query", { query: "stock", limit: 101 }, "100"],
    ["prime_query", { scope: "show", id: "@kitchen/stok" }, STOCK],
    ["prime_resolve", { brief: " " }, "Describe the task"],
    ["prime_resolve", { brief: "bones", budget: 5 }, "budget"],
    ["prime_resolve", { brief: "bones", max_tokens: 2 }, "needed_tokens"],
    ["prime_resolve", { brief: "bones", intent: { diet: 1 } }, "intent.diet"],
    ["prime_query", { query: "bones", intent: ["diet"] }, "intent"],
    ["prime_read", { ids: ["bread"], page: 2 }, "page"],
    ["prime_read", { ids: ["bread"], cursor: "2" }, "leave out `cursor`"],
    ["prime_read", { ids: [] }, "ids"],
    ["prime_read", { ids: ["bread#kned"] }, "knead"],
    ["prime_read", { ids: ["../skillpress.yaml"] }, "unknown-target"],
  ])("%s refuses %j", async (name, args, advice) => {
    expect(await mcp.refusal(name, args)).toContain(advice);
  });
});

describe("a large library", () => {
  const names = Array.from({ length: 100 }, (_, n) => `oven-${n}`);
  const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("");
  const table = lines(9000, (n) => `${n * 7919},`);
  let large: typeof mcp;
  let dir: string;

  beforeAll(async () => {
    const description = (name) => `Heat ${name}. ${lines(40, (n) => `Rack ${n} is hot. `)}`;
    const root = tempRepo({
      "skillpress.yaml": 'name: "@kitchen"\n',
      ...Object.fromEntries(
        names.map((name) => [
          `skills/${name}/SKILL.md`,
          `---\nname: ${name}\ndescription: ${description(name)}\n---\n${description(name)}\n`,
        ]),
      ),
      "skills/book/SKILL.md": skill("book", { body: lines(2500, (n) => `Loaf ${n} needs more time to rise.\n\n`) }),
      "skills/book/assets/table.csv": table,
      "skills/book/assets/photo.jpg": Buffer.from("ffd8ffe00010", "hex"),
      "skills/book/scripts/__init__.py": "",
      "atoms/feast.md": atom(
        "@kitchen/feast",
        "method",
        "Cook a banquet.",
        `steps: [Cook]\nrequires: [${lines(400, (n) => `"@kitchen/dish-${n}",`)}]`,
      ),
      ...Object.fromEntries(
        Array.from({ length: 400 }, (_, n) => [
          `atoms/${n}.md`,
          atom(`@kitchen/dish-${n}`, "value", "A dish.", "value: Soup"),
        ]),
      ),
    });
    dir = build(root);
    await install(root, { ...PANTRY, "skills/knives/hone.sh": "echo hone\n" });
    large = await connect(dir);
  });

  function expectAccepted(blocks) {
    expect(countTokens(blocks.join(""))).toBeLessThan(12_500);
    expect(blocks.join("").length).toBeLessThan(50_000);
  }

  /** As an agent would, by what each page says. */
  async function allPages(name, args) {
    const pages = [];
    let cursor: string | undefined;
    do {
      const blocks = await large.call(name, { ...args, cursor });
      expectAccepted(blocks);
      cursor = /"cursor\\?": \\?"([\w-]+)/.exec(blocks.at(-1))?.[1];
      pages.push(blocks);
    } while (cursor);
    expect(pages.length).toBeGreaterThan(1);
    return pages;
  }

  test.each([
    ["one long target", ["book"]],
    ["one long line", ["book/assets/table.csv"]],
    ["100 targets", names],
  ])("prime_read pages %s, and loses nothing", async (_, ids) => {
    const pages = await allPages("prime_read", { ids });
    const blocks = pages.flatMap((page) => (page === pages.at(-1) ? page : page.slice(0, -1)));
    const whole = show(new Library(dir), ids, "full").map(({ text }) => text);
    expect(blocks.join("")).toBe(whole.join(""));
  });

  test("prime_query and prime_resolve page their lists", async () => {
    const listed = async (name, args, key) =>
      (await allPages(name, args)).flatMap(([text]) => ids(JSON.parse(text)[key])).sort();
    expect(await listed("prime_query", { query: "rack", limit: 100 }, "results")).toEqual(
      names.map((name) => `@kitchen/${name}`).sort(),
    );
    expect(await listed("prime_resolve", { brief: "banquet", max_tokens: 1e6 }, "hits")).toHaveLength(401);
  });

  test.each([
    [{ ids: [table] }, "unknown-target"],
    [{ ids: ["book"], [table]: true }, "Unrecognized key"],
    [{ ids: Array(5000).fill(1) }, "ids"],
  ])("a refusal is never too large either (%#)", async (args, cause) => {
    const text = await large.refusal("prime_read", args);
    expect(text).toContain(cause);
    expectAccepted([text]);
  });

  test("prime_read serves files, an installed pack's too, and gives the path of a binary one", async () => {
    expect(await large.read(["knives/hone.sh", "book/scripts/__init__.py"])).toEqual([
      "echo hone\n",
      "[skills/book/scripts/__init__.py is empty.]",
    ]);
    expect(JSON.parse(await large.refusal("prime_read", { ids: ["book/assets/photo.jpg"] })).error).toMatchObject({
      code: "binary-file",
      path: join(dir, "sources/skills/book/assets/photo.jpg"),
    });
  });
});

describe("resources", () => {
  test("are the index, its sub-indexes and the projections", async () => {
    const { resources } = await mcp.client.listResources();
    expect(resources.length).toBeGreaterThan(1);
    for (const { uri } of resources) expect(await mcp.resource(uri)).toBe(file(decodeURI(uri.replace("prime://", ""))));
    const { resourceTemplates } = await mcp.client.listResourceTemplates();
    expect(resourceTemplates.map(({ uriTemplate }) => uriTemplate)).toContain("prime://atom/{level}/{+id}");
    expect(await mcp.resource("prime://atom/core/@kitchen/борщ")).toBe(file("@kitchen/борщ/chunks/core.md"));
  });

  test("are never a stranger's file, or one outside the build", async () => {
    const { root, dir } = copyOfKitchen();
    writeFiles(dir, { "index/notes.xml": "mine", [`${RULE}/chunks/full.md`]: "mine" });
    const { resource, refusal, read } = await connect(dir);
    for (const path of ["index/notes.xml", "index/..%2F..%2Fskillpress.yaml", `atom/huge/${RULE}`, "atom/core/%"]) {
      await expect(resource(`prime://${path}`)).rejects.toThrow("The build has no");
    }
    expect(await refusal("prime_read", { ids: [RULE] })).toContain("is not what the build wrote");

    const stock = `${STOCK}/chunks/full.md`;
    writeFiles(dir, { [stock]: file(stock).replaceAll("\n", "\r\n") });
    expect(await read([STOCK])).toEqual([file(stock)]);

    if (process.platform === "win32") return;
    rmSync(join(dir, SIMMER, "chunks/full.md"));
    symlinkSync(join(root, "skillpress.yaml"), join(dir, SIMMER, "chunks/full.md"));
    expect(await refusal("prime_read", { ids: [SIMMER] })).toContain("is not a file inside");
  });
});

describe("a packed build, with a packed pack", () => {
  const NOTES = "skills/bread/references/50% rye #2.md";
  const long = (title) => `## ${title}\n\n${`${title} it with care. `.repeat(30)}\n`;
  const SETTINGS = "layout: packed\nbudgets: { section: 100, index: 400 }\n";
  let [dir, packed] = ["", undefined];
  beforeAll(async () => {
    const body = [long("Mill"), long("Sift")].join("\n");
    const root = tempRepo({ ...KITCHEN, [NOTES]: body, "skillpress.yaml": `name: "@kitchen"\n${SETTINGS}` });
    dir = build(root);
    await install(root, { ...PANTRY, ...config("@pantry", SETTINGS), "skills/mill/SKILL.md": skill("mill", { body }) });
    packed = await connect(dir);
  });

  test("gives the other layout's text, and a file that is there for each hit", async () => {
    expect(await packed.read([STOCK, "борщ"], "core")).toEqual(await mcp.read([STOCK, "борщ"], "core"));
    const { results } = await packed.query({ query: "stock" });
    const { hits } = await packed.resolve({ brief: "sift", within: "mill" });
    expect([results[0].path, hits[0].path]).toEqual([
      expect.stringMatching(/chunks.core\.md$/),
      join(dir, "../.primes/@pantry/compiled/@pantry/mill/chunks/full.md"),
    ]);
    for (const { source_file } of [...results, ...hits]) {
      expect(readFileSync(source_file.path, "utf8").split("\n").length).toBeGreaterThanOrEqual(source_file.lines[1]);
    }
  });

  test("leads from the indexes to every section, by hrefs that give only their lines", async () => {
    const uris = new Set((await packed.client.listResources()).resources.map(({ uri }) => uri));
    expect([...uris]).toEqual(["prime://_index.xml", "prime://packs/@pantry/_index.xml"]);
    const texts = new Map();
    for (const uri of uris) {
      const text = await packed.resource(uri);
      texts.set(uri, text);
      if (uri.includes(".xml")) expect(await packed.read([uri.slice("prime://".length)])).toEqual([text]);
      if (uri.includes(".xml#")) expect(text).not.toContain("prime_index");
      let source = "";
      for (const [, key, value] of text.matchAll(/ (href|source)="([^"]*)"/g)) {
        if (key === "source") source = value;
        else uris.add(`prime://${value.startsWith("#") ? source : ""}${value}`);
      }
    }
    expect(texts.get(`prime://sources/${NOTES}#L5-L7`)).toBe(long("Sift"));
    expect(texts.get("prime://packs/@pantry/sources/skills/mill/SKILL.md#L6-L8")).toBe(long("Mill"));
  });

  test("serves no other file, and no lines that a file lacks", async () => {
    for (const path of [
      "sources/../atoms/0.bin",
      "sources/none.md",
      "packs/@pantry/manifest.json",
      "index/0.xml#top",
    ]) {
      await expect(packed.resource(`prime://${path}`)).rejects.toThrow("The build has no");
    }
    await expect(packed.resource("prime://index/0.xml#L1-L999")).rejects.toThrow("it ends at line");
    await expect(packed.resource("prime://index/0.xml#L1-L999")).rejects.not.toMatchObject({ code: -32603 });
  });

  test("is not taken up if a shard was edited", async () => {
    const copy = tempRepo({}, "dist");
    cpSync(dir, copy, { recursive: true });
    const shard = readFileSync(join(copy, "atoms/0.bin"), "latin1").replace("Gentle heat", "Fierce heat");
    writeFiles(copy, { "atoms/0.bin": Buffer.from(shard, "latin1") });
    expect(await (await connect(copy)).refusal("prime_read", { ids: [SIMMER] })).toContain(
      "is not what the build wrote",
    );
  });
});

describe("a changing folder", () => {
  test("is followed from no build, through a rebuild and damage, without mixing builds", async () => {
    const root = tempRepo(KITCHEN);
    const dir = join(root, "dist");
    const { client, changes, query, read, refusal } = await connect(dir);
    expect(await refusal("prime_query", { query: "bread" })).toContain("skillpress build");
    expect((await client.listResources()).resources).toHaveLength(1);

    build(root);
    expect((await read(["bread"]))[0]).toContain("rye");
    expect(changes).toHaveLength(1);
    const opened = new Library(dir);
    expect(opened.latest()).toBe(opened);
    expect(show(opened, ["bread"], "full")[0].text).toContain("rye");

    writeFiles(root, { "skills/bread/SKILL.md": bread("spelt"), "skills/jam/SKILL.md": skill("jam") });
    build(root);
    expect(() => show(opened, ["bread"], "full")).toThrow("was rebuilt");
    expect(show(opened.latest(), ["bread"], "full")[0].text).toContain("spelt");

    const manifest = readFileSync(join(dir, "manifest.json"));
    for (const [fault, warning] of [
      [{ [JOURNAL]: "" }, "is being written"],
      [{ "manifest.json": "{" }, "damaged"],
      [{ "manifest.json": '{"format": 99}' }, "Upgrade"],
    ]) {
      writeFiles(dir, fault);
      expect(await query({ query: "rye" })).toMatchObject({
        results: [{ id: "@kitchen/bread" }],
        warnings: [expect.stringContaining(warning)],
      });
      expect((await read(["bread"]))[0]).toContain("rye");
      expect(await read([RULE])).toEqual([file(`${RULE}/chunks/full.md`)]);
      await refusal("prime_read", { ids: ["bread#knead"] });
      rmSync(join(dir, JOURNAL), { force: true });
    }

    writeFiles(dir, { "manifest.json": manifest });
    expect(await query({ query: "jam" })).toMatchObject({ results: [{ id: "@kitchen/jam" }], warnings: [] });
    expect((await read(["bread#knead"]))[0]).toContain("spelt");
    expect(changes).toHaveLength(2);
  }, 30_000);
});

test("a client that negotiates the newest protocol is served too", async () => {
  const { read } = await connect(dist, { versionNegotiation: { mode: "auto" } });
  expect(await read([RULE])).toEqual([file(`${RULE}/chunks/full.md`)]);
});

test("stdout holds only protocol, and the server ends with its input", () => {
  const params = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo: { name: "test", version: "1" } };
  const input = `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
  const { status, stdout, stderr } = skillpress(["mcp"], { input, env: { PRIME_DIR: dist } });
  expect(status).toBe(0);
  expect(JSON.parse(stdout).result.serverInfo.name).toBe("skillpress");
  expect(stderr).toContain(dist);
});

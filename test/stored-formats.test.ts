import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { startRegistry } from "./support/registry.ts";
import { tempRepo, writeFiles } from "./support/repo.ts";
import { PROJECT_ROOT, skillpressJson } from "./support/run.ts";

// Each folder was written by the version that it is named after. It is only ever opened, never compared with new output.
const STORED = join(PROJECT_ROOT, "test/fixtures/stored");
const TARBALL = "release/bakery-1.0.0.tar.gz";
const RECORD = "generated/.skillpress-generated.json";
const CARD = "@bakery/bake--oven--oven-preheat";
const IDS = ["@bakery/bake", "@bakery/bake--oven", CARD, "@bakery/proof", "@bakery/yeast"];

const idsOf = (atoms) => atoms.map(({ id }) => id);

function copyOf(version) {
  const root = tempRepo();
  cpSync(join(STORED, version), root, { recursive: true });
  const attempt = (command, { cwd = ".", env = {} } = {}) =>
    skillpressJson(command.split(" "), { cwd: join(root, cwd), env });
  return {
    root,
    attempt,
    /** The JSON of a command that must succeed. */
    open(command, options) {
      const { status, json } = attempt(command, options);
      expect(status, `${command}: ${JSON.stringify(json)}`).toBe(0);
      return json;
    },
    read: (path) => readFileSync(join(root, path)),
    replace(path, pattern, replacement) {
      const text = readFileSync(join(root, path), "latin1");
      expect(text).toMatch(pattern);
      writeFileSync(join(root, path), text.replace(pattern, replacement), "latin1");
    },
  };
}

/** Those that hold a file or folder. */
const versionsWith = (name: string) => readdirSync(STORED).filter((version) => existsSync(join(STORED, version, name)));

test.each(["dist", "packed"].flatMap((dir) => versionsWith(dir).map((version) => [version, dir])))(
  "version %s wrote %s: its hashes, projections, sources, search index, edges and offline files",
  (version, dir) => {
    const copy = copyOf(version);
    const open = (command: string) => copy.open(`${command} --dir ${dir}`);
    expect(open("verify --strict").ok).toBe(true);
    for (const level of ["summary", "core", "full"]) {
      expect(idsOf(open(`show ${IDS.join(" ")} --level ${level}`).results)).toEqual(IDS);
    }
    expect(open("show skills/bake/references/oven.md#preheat").results[0].text).toContain("230 °C");
    expect(open("search fungus").results[0].id).toBe("@bakery/yeast");
    // Since 0.2.0, a build records that the skill's text asks for its reference.
    const needed = IDS.filter((id) => id !== CARD && (id !== "@bakery/bake--oven" || version !== "0.1.0"));
    expect(idsOf(open("resolve bake").atoms).sort()).toEqual(needed);
    expect(idsOf(open("resolve --pins base").atoms)).toContain(CARD);
    expect(open("subjects").files).toContainEqual(expect.objectContaining({ subject: "Ovens: heat and steam." }));
    expect(open("harvest").files[0].cards).toMatchObject([{ anchor: "oven-preheat" }]);
    expect(open("pack --out again").summary).toMatchObject({ name: "@bakery", version: "1.0.0" });
    for (const layout of ["prime", "packed"]) {
      open(`convert --layout ${layout} --out as-${layout}`);
      expect(copy.open(`diff dist as-${layout}`).bump).toBe("none");
    }
  },
);

describe.each(readdirSync(STORED))("what version %s wrote", (version) => {
  test("a build is replaced by a new one, and leaves nothing behind", () => {
    const { root, open } = copyOf(version);
    rmSync(join(root, "source/skills/bake/references"), { recursive: true });
    writeFiles(root, { "source/skillpress.yaml": 'name: "@bakery"\n' });
    open("build source --out dist");
    expect(open("verify dist --strict").ok).toBe(true);
    expect(existsSync(join(root, "dist", CARD))).toBe(false);
  });

  test("a journal keeps readers out, and tells the next build what to clear away", () => {
    const { root, attempt, open } = copyOf(version);
    expect(attempt("show bake --dir unfinished").json.error.code).toBe("unfinished-build");
    open("build source --out unfinished --name @other");
    expect(open("verify unfinished --strict").ok).toBe(true);
    expect(existsSync(join(root, "unfinished/@bakery/bake/atom.yaml"))).toBe(false);
  });

  test("a release, and its tarball alone", () => {
    const { open } = copyOf(version);
    expect(open(`verify release ${TARBALL} --strict`).results).toMatchObject([{ ok: true }, { ok: true }]);
    expect(open(`diff ${TARBALL} dist`)).toMatchObject({ bump: "none", old: { atoms: IDS.length } });
  });

  test("a configuration, a baseline and a managed AGENTS.md", () => {
    const { attempt, open } = copyOf(version);
    expect(open("build source").summary).toMatchObject({ name: "@bakery", version: "1.0.0" });
    const { diagnostics, summary } = attempt("check source --rule link/missing-file").json;
    expect({ diagnostics, baselined: summary.baselined }).toEqual({ diagnostics: [], baselined: 1 });
    expect(open("agents-md validate source").files).toMatchObject([{ managed: true }]);
  });

  test("installed packs, with no registry", () => {
    const { open } = copyOf(version);
    const inProject = { cwd: "project" };
    expect(open("verify .primes", inProject).results).toMatchObject([{ ok: true, kind: "installed" }]);
    expect(open("search fungus", inProject).results[0].id).toBe("@bakery/yeast");
    expect(idsOf(open(`show ${IDS.join(" ")}`, inProject).results)).toEqual(IDS);
  });

  test("a pinned manifest", () => {
    const { open } = copyOf(version);
    expect(open("pin --verify project/PINS.md")).toMatchObject({ pinned: [{ anchor: "oven-preheat" }], dropped: [] });
    expect(idsOf(open("resolve --pins project/PINS.md").atoms)).toContain(CARD);
  });

  test("a registry's packs and token, and a lockfile that installs from it", async () => {
    const { root, open, read, replace } = copyOf(version);
    const { url, stop } = await startRegistry({ data: join(root, "registry-data"), args: ["--private"] });
    const env = { PRIME_REGISTRY: url, SKILLPRESS_TOKEN: read("token.txt").toString() };
    // The port that the fixture names was free only then.
    replace("project/.primes/lock.yaml", /http:\/\/127\.0\.0\.1:\d+/, url);
    const install = () => open("install --frozen", { cwd: "project", env }).packs;
    expect(install()).toMatchObject([{ name: "@bakery", version: "1.0.0", state: "unchanged" }]);
    rmSync(join(root, "project/.primes/@bakery"), { recursive: true });
    expect(install()).toMatchObject([{ name: "@bakery", version: "1.0.0" }]);
    expect(open("verify project/.primes").ok).toBe(true);

    open("build source --out next --version 1.1.0");
    open("pack --dir next --out next-release");
    expect(open("publish next-release/bakery-1.1.0.tar.gz", { env }).version).toBe("1.1.0");
    expect(open("registry token --list").tokens).toMatchObject([{ scope: "@bakery", read_only: false }]);
    await stop();
  });

  test("the record of copied skills tells an old copy from an edited one", () => {
    const { root, open, read, replace } = copyOf(version);
    // Whatever ships today, this copy differs from it, so only the record can vouch for it.
    const older = `${read("copied-skills/pin-project/SKILL.md")}\nAn older ending.\n`;
    const hash = (bytes) => createHash("sha256").update(bytes).digest("hex");
    replace("copied-skills/.skillpress-skills.json", hash(read("copied-skills/pin-project/SKILL.md")), hash(older));
    writeFiles(root, { "copied-skills/pin-project/SKILL.md": older });
    expect(open("skills install pin-project --out copied-skills").skills).toMatchObject([{ state: "updated" }]);
  });
});

describe.each(versionsWith("packed"))("what version %s wrote in the packed layout", (version) => {
  test("a release, and its tarball alone", () => {
    const { open } = copyOf(version);
    expect(open(`verify packed-release packed-${TARBALL} --strict`).results).toMatchObject([
      { ok: true },
      { ok: true },
    ]);
    expect(open(`diff packed-${TARBALL} dist`)).toMatchObject({ bump: "none", old: { atoms: IDS.length } });
  });

  test("a write that was cut short is read from staging, and the next build clears it away", () => {
    const { open, read } = copyOf(version);
    expect(JSON.parse(read("packed-unfinished/manifest.json")).version).toBe("1.0.0");
    expect(open("diff packed packed-unfinished").new.version).toBe("1.0.1");
    expect(open("search fungus --dir packed-unfinished").results[0].id).toBe("@bakery/yeast");
    open("build source --out packed-unfinished --layout packed");
    expect(open("verify packed-unfinished --strict").ok).toBe(true);
  });
});

test.each(versionsWith("generated"))("version %s's record tells generated files from edited ones", (version) => {
  const { root, attempt, open, read, replace } = copyOf(version);
  const path = Object.keys(JSON.parse(read(RECORD)).files).find((each) => each.endsWith("/SKILL.md"));
  const generate = "generate source --target codex --out generated";
  replace("source/skills/bake/SKILL.md", "a loaf", "a cob");
  const generated = read(`generated/${path}`);
  replace(`generated/${path}`, "a loaf", "a bun");
  expect(attempt(generate).status).toBe(1);
  writeFiles(root, { [`generated/${path}`]: generated });
  open(generate);
  expect(read(`generated/${path}`).toString()).toContain("a cob");
});

describe("a newer format is refused, and left as it is", () => {
  const JSON_FORMAT = [/"format": ?[12]\b/, '"format":99'];
  const YAML_FORMAT = [/format: 1\b/, "format: 99"];
  const PRIME_VERSION = ['prime-version: "1.0"', 'prime-version: "9.0"'];
  const refusal = { error: { code: "newer-format", hint: expect.stringContaining("Upgrade") } };

  test.each([
    ["dist/manifest.json", JSON_FORMAT, "show bake"],
    ["dist/manifest.json", JSON_FORMAT, "build source --out dist"],
    ["dist/manifest.json", JSON_FORMAT, "pack"],
    ["dist/search/index.bin", [/(?<=^.{4})./s, "c"], "search fungus"],
    ["packed/manifest.json", JSON_FORMAT, "search fungus --dir packed"],
    ["packed/manifest.json", JSON_FORMAT, "build source --out packed"],
    ["packed/manifest.json", JSON_FORMAT, "convert packed --layout prime"],
    ["packed/atoms/0.bin", [/(?<=^.{4})./s, "c"], "search fungus --dir packed"],
    [RECORD, JSON_FORMAT, "generate source --target codex --out generated"],
    ["dist/offline/pins/base.md", YAML_FORMAT, "resolve --pins base"],
    ["unfinished/.skillpress-journal", JSON_FORMAT, "build source --out unfinished"],
    ["source/skillpress-baseline.json", JSON_FORMAT, "check source --update-baseline"],
    ["project/PINS.md", YAML_FORMAT, "pin --verify project/PINS.md"],
    ["project/PINS.md", YAML_FORMAT, "pin --project project --out project/PINS.md"],
    ["project/.primes/lock.yaml", YAML_FORMAT, "verify project/.primes"],
    ["registry-data/registry.json", JSON_FORMAT, "registry token @bakery"],
    ["copied-skills/.skillpress-skills.json", JSON_FORMAT, "skills install --out copied-skills"],
  ])("%s (%#)", (path, [pattern, replacement], command) => {
    const { root, attempt, read, replace } = copyOf(versionsWith(path)[0]);
    const hash = () => createHash("sha256").update(read(path)).digest("hex");
    const oldHash = hash();
    replace(path, pattern, replacement);
    // A later version would list its own bytes.
    const sums = `${path.split("/")[0]}/SHA256SUMS`;
    if (existsSync(join(root, sums))) replace(sums, oldHash, hash());
    const newer = read(path);
    expect(attempt(command)).toMatchObject({ status: 1, json: refusal });
    expect(read(path)).toEqual(newer);
  });

  test("a tarball", () => {
    const { root, attempt, read } = copyOf("0.1.0");
    const tar = gunzipSync(read(TARBALL)).toString("latin1");
    writeFiles(root, { "newer.tar.gz": gzipSync(Buffer.from(tar.replaceAll(...PRIME_VERSION), "latin1")) });
    expect(attempt("diff newer.tar.gz dist")).toMatchObject({ status: 1, json: refusal });
  });

  test("a release's pack.yaml", async () => {
    const { read, replace } = copyOf("0.1.0");
    replace("release/pack.yaml", ...PRIME_VERSION);
    const { publish, token } = await startRegistry();
    const answer = await publish({ manifest: read("release/pack.yaml"), tarball: read(TARBALL) }, token("@bakery"));
    expect([answer.status, await answer.json()]).toMatchObject([400, refusal]);
  });
});

import { chmodSync, cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse, stringify } from "yaml";
import { build } from "../../lib/index.js";

/** Builds wshobson-agents, with the model-labelled tasks as its cases. */
export async function taskSet(root, scratch) {
  const out = join(scratch, "tasks");
  const { manifest } = await build({ root, out });
  const lines = readFileSync(new URL("data/wshobson-tasks.jsonl", import.meta.url), "utf8");
  return { root, out, atoms: manifest.atoms, cases: lines.trim().split("\n").map(JSON.parse) };
}

/** Builds a copy of a card corpus whose cards keep only their anchors. Each card's `problem` asks for its section. */
export async function cardSet(original, scratch) {
  const root = join(scratch, "without-cards");
  const out = join(scratch, "cards");
  cpSync(original, root, { recursive: true });
  const problems = [];
  for (const path of readdirSync(root, { recursive: true }).sort()) {
    chmodSync(join(root, path), 0o755);
    if (!path.endsWith(".md")) continue;
    const [, yaml, body] = /^---\n(.*?\nindex:.*?)\n---\n(.*)$/s.exec(readFileSync(join(root, path), "utf8")) ?? [];
    if (!yaml?.startsWith("subject:")) continue;
    const { index, ...rest } = parse(yaml);
    for (const { anchor, problem } of index) problems.push({ path: path.replaceAll("\\", "/"), anchor, problem });
    const anchors = index.map(({ anchor }) => ({ anchor }));
    writeFileSync(join(root, path), `---\n${stringify({ ...rest, index: anchors })}---\n${body}`);
  }
  const { atoms } = (await build({ root, out })).manifest;
  const idAt = new Map(atoms.map(({ id, source }) => [`${source.path}#${source.anchor}`, id]));
  const cases = problems.map(({ path, anchor, problem }) => ({
    query: problem,
    relevant: [idAt.get(`${path}#${anchor}`)],
  }));
  return { root, out, atoms, cases };
}

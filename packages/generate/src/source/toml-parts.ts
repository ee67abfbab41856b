import type { YamlValue } from "@skillpress/compiler/markdown";
import { baseName, type Corpus, folderOf } from "@skillpress/compiler/repo";
import { decodeText, positionAt } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import type { Host } from "@skillpress/model/hosts/host";
import { HOSTS, hostsWith } from "@skillpress/model/hosts/table";
import { parse, TomlError } from "smol-toml";
import type { Part } from "./parts.ts";

/** Gemini's commands and Codex's agents, which are TOML and so are no atoms. */
export function readTomlParts(corpus: Corpus, diagnostics: Diagnostic[]): Part[] {
  const paths = corpus.paths().filter((path) => path.endsWith(".toml") && !corpus.place(path).skill);
  return hostsWith("toml").flatMap((name) => {
    const { toml, folder, plugin } = HOSTS[name];
    return paths.flatMap((path) => {
      const [, above = "", below] = new RegExp(`^(.*?/)??${toml.folder}/(.+)\\.toml$`).exec(path) ?? [];
      const isHosts = baseName(above.slice(0, -1)) === folder || corpus.exists(above + plugin.manifest);
      return (below && isHosts && readPart(path, below, toml, corpus, diagnostics)) || [];
    });
  });
}

function readPart(
  path: string,
  below: string,
  { role, required }: NonNullable<Host["toml"]>,
  corpus: Corpus,
  diagnostics: Diagnostic[],
): Part | undefined {
  const { text } = decodeText(corpus.read(path) ?? new Uint8Array());
  const at: Part["at"] = (key) => {
    const offset = key && /^[\w-]+$/.test(key) ? text.search(new RegExp(`^\\[?${key}\\b`, "m")) : 0;
    return { ...positionAt(text, Math.max(0, offset)), file: path };
  };
  const refuse = (line: number, cause: string): undefined => {
    const finding = {
      rule: "package/left-out",
      message: `This ${role} ${cause}, so it is in no package.`,
      hint: "Mend it.",
    };
    diagnostics.push(diagnostic("warning", { ...at(), line }, finding));
  };
  let table: Record<string, unknown>;
  try {
    table = parse(text);
  } catch (error) {
    return refuse(error instanceof TomlError ? error.line : 1, "is not valid TOML");
  }
  const key = required.at(-1) ?? "";
  const { [key]: body, ...data } = table;
  if (typeof body !== "string") return refuse(1, `has no \`${key}\``);
  const bodyLine = at(key).line + Number(new RegExp(`^${key} *= *(?:"""|''')$`, "m").test(text));
  const inClaude = body
    .replaceAll("{{args}}", () => "$ARGUMENTS")
    .replace(/!\{((?:[^{}`\n]|\{[^{}`\n]*\})+)\}/g, "!`$1`");
  return {
    role,
    path,
    paths: [path],
    name: typeof data.name === "string" ? data.name : baseName(below),
    group: role === "command" ? folderOf(below).split("/").filter(Boolean) : [],
    text: "\n".repeat(bodyLine - 1) + (role === "command" ? inClaude : body),
    data: data as Record<string, YamlValue>,
    typed: new Map(),
    bodyLine,
    at,
  };
}

import { posix } from "node:path";
import type { FileReport, Position } from "@skillpress/model/diagnostic";
import { foldCase } from "@skillpress/model/ids";
import { oneLine } from "@skillpress/model/text";
import { isWithin } from "../discover/paths.ts";
import type { YamlMapping } from "../parse/yaml-mapping.ts";
import type { Config } from "./schema.ts";
import { CONFIG_FILES, type Output, type Settings } from "./settings.ts";

export type Templating = Pick<Settings, "templates" | "outputs" | "syncVersion">;

type Refuse = (at: Position, message: string, hint: string) => undefined;

/** The keys `templates`, `outputs` and `sync-version`, with their paths checked. */
export function readTemplating(config: Config, mapping: YamlMapping, report: FileReport): Templating {
  const refuse: Refuse = (at, message, hint) => {
    report.add("error", at, { rule: "input/invalid-config", message, hint });
  };
  const { files = [], partials, suffix, variables = {}, hosts = {} } = config.templates ?? {};
  const templates = {
    files,
    partials: partials && repoPath(partials, mapping.locate("templates", "partials"), refuse),
    suffix: suffix?.replace(/^\.?/, "."),
    variables,
    hosts,
  };

  const outputs: Output[] = [];
  for (const [key, value] of Object.entries(config.outputs ?? {})) {
    const at = { file: report.file, ...mapping.locateKey("outputs", key) };
    const { template: typed, host } = typeof value === "string" ? { template: value, host: undefined } : value;
    const [, file = "", region] = /^(.*?)(?:#([^#/\s]+))?$/s.exec(key) ?? [];
    const [path, template] = [repoPath(file, at, refuse), repoPath(typed, mapping.locate("outputs", key), refuse)];
    if (path && template) outputs.push({ path, region, isFolder: /[/\\]$/.test(key), template, host, at });
  }
  const kept = outputs.filter((output, index) => {
    const clash = clashOf(output, outputs.slice(0, index), outputs);
    if (clash) refuse(output.at, `The output ${output.path} would overwrite ${clash}.`, "Give it a path of its own.");
    return !clash;
  });

  const sync = config["sync-version"];
  const at = { file: report.file, ...mapping.locateKey("sync-version") };
  if (sync && !config.version) {
    refuse(at, '"sync-version" needs a version to write.', `Add one to ${report.file}, such as \`version: 1.0.0\`.`);
  }
  return {
    ...(config.templates && { templates }),
    outputs: kept,
    ...(sync && config.version && { syncVersion: { ...(sync !== true && { patterns: sync }), at } }),
  };
}

function repoPath(typed: string, at: Position, refuse: Refuse): string | undefined {
  const path = posix.normalize(typed.replaceAll("\\", "/")).replace(/(?<=.)\/$/, "");
  if (!/^(?:\.\.?(?:\/|$)|\/|[a-z]:)|(?:^|\/)\.git(?:\/|$)|\p{Cc}/iu.test(path)) return path;
  return refuse(
    at,
    `"${oneLine(typed)}" is not a file or folder of the repo.`,
    "Give a path below the root, such as docs/skills.md.",
  );
}

function clashOf(output: Output, earlier: readonly Output[], all: readonly Output[]): string | undefined {
  const overlaps = (path: string): boolean => {
    const [ours, theirs] = [foldCase(output.path), foldCase(path)];
    return isWithin(ours, theirs) || isWithin(theirs, ours);
  };
  if (CONFIG_FILES.some(overlaps)) return "the configuration";
  // A template may be rendered into a copy of its folder, but no output may be made from another.
  const source = all.find(({ template, isFolder }) => overlaps(template) && (output.isFolder || !isFolder));
  if (source) return `the template ${source.template}`;
  const other = earlier.find(
    ({ path, region }) => overlaps(path) && !(path === output.path && region && output.region),
  );
  return other && `the output ${other.path}`;
}

import type { Analysis } from "@skillpress/compiler/compile";
import { CONFIG_FILES, isMarkdown } from "@skillpress/compiler/repo";
import { isOutput } from "@skillpress/compiler/templates";
import type { Edit } from "@skillpress/model/apply-edits";
import { decodeText, positionAt } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic } from "@skillpress/model/diagnostic";
import { patternMatcher } from "@skillpress/model/git-ignore";
import { findManifests } from "@skillpress/model/hosts/manifests";
import { cutFrontmatter } from "@skillpress/model/markdown/frontmatter";
import { isMap, isScalar, isSeq, parse, parseDocument, type Scalar, type YAMLError } from "yaml";

const PACK_FILES = ["package.json", "pack.yaml"];

/** The edits that write the pack's version over each one in the repo's manifests. A manifest without one gets none. */
export function versionEdits({ corpus, paths, settings }: Analysis): {
  edits: Map<string, Edit[]>;
  diagnostics: Diagnostic[];
} {
  const edits = new Map<string, Edit[]>();
  const diagnostics: Diagnostic[] = [];
  const { syncVersion, pack } = settings;
  if (!syncVersion) return { edits, diagnostics };
  const matcher = syncVersion.patterns && patternMatcher(syncVersion.patterns);
  const named = matcher
    ? paths.filter((path) => matcher.ignores(path))
    : [
        ...findManifests(paths, (path) => corpus.exists(path)).map(({ path }) => path),
        ...PACK_FILES.filter((path) => paths.includes(path)),
      ];
  const isSource = (path: string): boolean =>
    !CONFIG_FILES.some((name) => name === path) && !isOutput({ settings, corpus }, path);
  const matches = named.filter(isSource);
  // A link is edited as the file that it leads to. A template can print the version itself.
  for (const file of new Set(
    matches.filter((path) => !corpus.templates.has(path)).map((path) => corpus.realPath(path)),
  )) {
    if (!isMarkdown(file) && !/\.(?:json|ya?ml)$/i.test(file)) continue;
    const { text, fault } = decodeText(corpus.readAsWritten(file) ?? new Uint8Array());
    const { values, errors } = readVersions(file, text);
    if (fault || (errors[0] && (values.length > 0 || !isMarkdown(file)))) {
      const at = { file, ...(fault ?? positionAt(text, errors[0]?.pos[0] ?? 0)) };
      const message = `${file} cannot be read, so the version cannot be written to it.`;
      diagnostics.push(diagnostic("error", at, { rule: "input/unreadable-manifest", message, hint: "Mend it here." }));
    } else if (values.length > 0) {
      edits.set(
        file,
        values.map((value) => toEdit(value, pack.version, /\.json$/i.test(file))),
      );
    }
  }
  if (syncVersion.patterns?.length && edits.size + diagnostics.length === 0) {
    const hint = "Name JSON or YAML files with a version, or Markdown with one in its frontmatter.";
    const message = 'No file that "sync-version" matches has a version.';
    diagnostics.push(diagnostic("error", syncVersion.at, { rule: "input/invalid-config", message, hint }));
  }
  return { edits, diagnostics };
}

export function readVersions(file: string, text: string): { values: Scalar[]; errors: YAMLError[] } {
  const data = isMarkdown(file) ? text.slice(0, cutFrontmatter(text)?.end ?? 0) : text;
  // JSON is YAML, and this parser says where each value is.
  const { contents, errors } = parseDocument(data, { uniqueKeys: false });
  return { values: versionsIn(contents), errors };
}

/** Its own, and in a marketplace those of the plugins that are in this repo. */
function versionsIn(manifest: unknown): Scalar[] {
  if (!isMap(manifest)) return [];
  const plugins = manifest.get("plugins");
  const local = (isSeq(plugins) ? plugins.items : []).filter(
    (plugin) => isMap(plugin) && isLocal(plugin.get("source")),
  );
  return [manifest, manifest.get("metadata"), ...local]
    .map((holder) => isMap(holder) && holder.get("version", true))
    .filter((value): value is Scalar => isScalar(value) && value.source !== "" && !value.type?.startsWith("BLOCK"));
}

function isLocal(source: unknown): boolean {
  return isMap(source) ? source.get("source") === "local" : !/^(?:[a-z][a-z\d+.-]*:|git@)/i.test(String(source));
}

/** It keeps the quotes that are there, and adds some where the version would be read as something else. */
function toEdit({ range, type, source }: Scalar, version: string, isJson: boolean): Edit {
  const [start = 0, end = 0] = range ?? [];
  const isPlain =
    !isJson && type === "PLAIN" && (source === version || (/^\w[\w.+-]*$/.test(version) && parse(version) === version));
  const quoted = type === "QUOTE_SINGLE" ? `'${version.replaceAll("'", "''")}'` : JSON.stringify(version);
  return { start, end, text: isPlain ? version : quoted };
}

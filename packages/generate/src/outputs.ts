import type { Analysis } from "@skillpress/compiler/compile";
import { childPath, isWithin, pathBelow } from "@skillpress/compiler/repo";
import { type Output, Templates } from "@skillpress/compiler/templates";
import { applyFixes, type Edit } from "@skillpress/model/apply-edits";
import { append, once } from "@skillpress/model/collections";
import { decodeText } from "@skillpress/model/decode";
import { type Diagnostic, diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import type { GeneratedFile } from "./generated-file.ts";
import { regionEdit, regionText } from "./outputs/regions.ts";
import { readVersions, versionEdits } from "./outputs/version.ts";

export interface ConfiguredOutputs {
  /** By path from the root, as their complete new content. */
  files: Map<string, GeneratedFile>;
  /** At the author's lines. */
  diagnostics: Diagnostic[];
}

/** What `outputs` and `sync-version` ask for. It writes nothing. */
export function configuredOutputs(analysis: Analysis): ConfiguredOutputs {
  const { corpus, settings, graph } = analysis;
  const files: Map<string, GeneratedFile> = new Map();
  const { edits, diagnostics } = versionEdits(analysis);
  const versioned = new Set(edits.keys());
  const byHost = new Map<string, Templates>();
  const templatesFor = once((host: string) => new Templates(analysis, host), byHost);

  for (const output of settings.outputs) {
    const { path, region, host = settings.host } = output;
    const templates = templatesFor(host);
    const refuse = (message: string, hint: string): void => {
      diagnostics.push(diagnostic("error", output.at, { rule: "input/invalid-config", message, hint }));
    };
    if (output.isFolder) {
      const rendered = renderFolder(output, templates);
      for (const [inner, artifact] of rendered) files.set(inner, artifact);
      if (rendered.size === 0)
        refuse(`There are no sources in ${output.template}/.`, "Name the folder that holds them.");
      continue;
    }
    const rendered = templates.renderOutput(output.template, path, graph);
    diagnostics.push(...(rendered?.faults ?? []));
    const written = region === undefined ? undefined : corpus.readAsWritten(path);
    if (!rendered) {
      refuse(
        `There is no template at ${output.template}.`,
        "Give a file's path from the root. For a folder, end the output with /.",
      );
    } else if (region === undefined) {
      const executable = corpus.load(output.template)?.executable;
      files.set(path, { content: rendered.text, source: output.template, ...(executable && { executable }) });
    } else if (!written) {
      refuse(
        `There is no file ${path} to hold the region "${region}".`,
        "Create it, or drop the # to generate all of it.",
      );
    } else if (corpus.templates.has(path)) {
      refuse(
        `${path} is a template, so it cannot have a generated region.`,
        `Write {% render "${output.template}" %} in it instead.`,
      );
    } else {
      const edit = regionEdit(path, decodeText(written), region, rendered.text);
      if ("rule" in edit) diagnostics.push(edit);
      else append<string, Edit>(edits, path, edit);
    }
  }

  for (const [path, own] of edits) {
    const content = applyFixes(corpus.readAsWritten(path) as Uint8Array, [own]);
    const regions = settings.outputs.flatMap((output) => (output.path === path && output.region) || []);
    const generatedPart = (saved: string): string => {
      const { text } = decodeText(Buffer.from(saved));
      const versions = versioned.has(path) ? readVersions(path, text).values.map(({ source }) => source) : [];
      return [...versions, ...regions.map((region) => regionText(text, region))].join("\n");
    };
    files.set(path, { ...corpus.load(path), content, generatedPart });
  }
  const faults = [...byHost.values()].flatMap((templates) => templates.faults);
  return { files, diagnostics: sortDiagnostics([...diagnostics, ...faults]) };
}

/** A folder's templates are rendered, and its other files copied. */
function renderFolder({ path, template }: Output, templates: Templates): Map<string, GeneratedFile> {
  const { corpus, paths } = templates.sources;
  const files: Map<string, GeneratedFile> = new Map();
  for (const source of paths.filter((candidate) => isWithin(template, candidate) && candidate !== template)) {
    if (templates.isForOtherHosts(source)) continue;
    const content = templates.renderSource(source)?.text ?? corpus.readAsWritten(source);
    if (content !== undefined)
      files.set(childPath(path, pathBelow(template, source)), {
        ...corpus.load(source),
        content,
        source: corpus.templates.get(source) ?? source,
      });
  }
  return files;
}

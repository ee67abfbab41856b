import type { Atom } from "@skillpress/model/atom";
import { countSeverity, type Diagnostic, diagnostic, sortDiagnostics } from "@skillpress/model/diagnostic";
import { SkillpressError } from "@skillpress/model/error";
import type { BuildSet } from "../build-set.ts";
import { graphOf } from "../resolve/graph.ts";
import { type ResolveRequest, resolve } from "../resolve/resolve.ts";
import { show } from "../show.ts";
import { callHook, type DomainHooks, type OutputFinding } from "./hooks.ts";

/** What was asked of `resolve` before the work began, and so gives the same atoms. */
export interface OutputRequest extends ResolveRequest {
  /** What findings call the output. `output` by default. */
  file?: string | undefined;
  /** Let warnings fail it. */
  strict?: boolean | undefined;
}

export interface OutputValidation {
  ok: boolean;
  diagnostics: (Diagnostic & { atom?: string })[];
  /** The ids that it was checked against. */
  atoms: string[];
  intent: Record<string, string>;
  warnings: string[];
}

/** Has the plugins check a finished output against the atoms that a request loads. */
export function validateOutput(build: BuildSet, text: string, request: OutputRequest): OutputValidation {
  if (typeof text !== "string") throw new SkillpressError("usage", "The output must be a string.", { exitCode: 2 });
  const plugins = build.hooks.filter((plugin) => plugin.validateOutput);
  // A check by nobody would always pass.
  if (plugins.length === 0) {
    throw new SkillpressError("no-output-validator", "No plugin that is running has a validateOutput hook.", {
      hint: "List one under `plugins` in skillpress.yaml, and pass --plugins. In the API, give it to openBuild.",
      exitCode: 2,
    });
  }
  const { atoms: whole, passages, intent = request.intent ?? {}, warnings } = resolve(build, request);
  const graph = graphOf(build);
  const ids = [...new Set([...whole.map(({ id }) => id), ...passages.map(({ atom }) => atom)])];
  const task = {
    brief: request.query,
    intent,
    atoms: ids.map((id) => graph.atom(id) as Atom),
    read: (id: string): string => show(build, [id], "full")[0]?.text ?? "",
  };
  const output = { file: request.file ?? "output", text: text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n") };
  const diagnostics = sortDiagnostics(
    plugins.flatMap((plugin) =>
      callHook(
        plugin,
        "validateOutput",
        () => plugin.validateOutput?.(output, task),
        (findings) => [...(findings ?? [])].map((finding) => toDiagnostic(plugin, output.file, finding)),
      ),
    ),
  );
  const failures = countSeverity(diagnostics, "error") + (request.strict ? countSeverity(diagnostics, "warning") : 0);
  return { ok: failures === 0, diagnostics, atoms: ids, intent, warnings };
}

function toDiagnostic({ name }: DomainHooks, file: string, finding: OutputFinding): Diagnostic & { atom?: string } {
  const { message, rule = name, severity = "error", line = 1, column = 1, hint = "", atom = "" } = finding;
  if (!message || ![message, rule, hint, atom].every((field) => typeof field === "string")) {
    throw new Error("a finding must have a message, and that and its rule, hint and atom must be strings");
  }
  if (!["error", "warning", "note"].includes(severity)) throw new Error("a severity must be error, warning or note");
  if (![line, column].every((place) => Number.isInteger(place) && place >= 1)) {
    throw new Error("a line or column must be a whole number, counted from 1");
  }
  const found = diagnostic(severity, { file, line, column }, { rule: `plugin/${rule}`, message, hint });
  return atom ? { ...found, atom } : found;
}

import type { Atom } from "@skillpress/model/atom";
import { wrongUsage } from "@skillpress/model/error";
import { viewAround } from "@skillpress/report/graph/around";
import { outgrowsMermaid, toDot, toMermaid } from "@skillpress/report/graph/diagrams";
import { overview } from "@skillpress/report/graph/overview";
import type { ViewOptions } from "@skillpress/report/graph/view";
import { explain } from "@skillpress/report/graph/why";
import { type Library, withLibrary } from "@skillpress/runtime/library/library";
import { graphOf } from "@skillpress/runtime/resolve/graph";
import { findAtoms } from "@skillpress/runtime/resolve/resolve";
import { printMessage } from "../../print/message.ts";
import { printCorpusText, printJson } from "../../print/terminal.ts";
import type { ExitCode } from "../define.ts";
import { chosenFormat } from "../format.ts";
import type { AdoptOptions } from "./adopt.ts";
import { type AnyView, toText } from "./text.ts";

const GRAPH_FORMAT = 1;

interface Options extends AdoptOptions, Omit<ViewOptions, "verbs"> {
  verb?: ViewOptions["verbs"];
  why?: string;
  adopt?: boolean;
}

export async function run(options: Options, target: string | undefined): Promise<ExitCode> {
  // Only this needs the compiler.
  if (options.adopt) return (await import("./adopt.ts")).adopt(options, target);
  if (options.write) throw wrongUsage("--write needs --adopt.", "Run `skillpress graph --adopt --write`.");
  if (target === undefined && (options.why || options.depth)) {
    throw wrongUsage(
      `${options.why ? "--why" : "--depth"} needs an atom to start from.`,
      "Name one first, as in `skillpress graph soup --why knife`.",
    );
  }
  const format = chosenFormat(options);
  const { view, warnings } = withLibrary(options, (library) => ({
    view: viewOf(library, target, options),
    warnings: [...library.warnings],
  }));
  if (format === "json") printJson({ format: GRAPH_FORMAT, ...view, warnings });
  else {
    const text = { text: toText, mermaid: toMermaid, dot: toDot }[format](view);
    if (format === "text") process.stdout.write(text);
    else printCorpusText(text);
    if (format !== "text" && "status" in view && view.status !== "required") warnings.push(view.message);
    if (format === "mermaid" && outgrowsMermaid(view, text)) {
      warnings.push(
        "This is more than Mermaid draws by default. Narrow it with an atom, --depth or --verb, or use --format dot.",
      );
    }
    for (const warning of warnings) printMessage("warning", warning);
  }
  return "status" in view && view.status === "none" ? 1 : 0;
}

function viewOf(
  library: Library,
  target: string | undefined,
  { why, verb, dependants, depth, intent }: Options,
): AnyView {
  const { atoms } = library.manifest;
  const graph = graphOf(library);
  const options = { verbs: verb, dependants, depth, intent };
  if (target === undefined) return overview(graph, atoms, options);
  const roots = findAtoms(library, [target]);
  const ids = (found: Atom[]): string[] => found.map(({ id }) => id);
  if (why !== undefined) return explain(graph, roots, ids(findAtoms(library, [why])), intent);
  return viewAround(graph, atoms, ids(roots), options);
}

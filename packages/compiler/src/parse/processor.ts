import type { Root } from "mdast";
import { type PluggableList, type Plugin, type Processor, unified } from "unified";
import type { ParserName } from "../api.ts";

export type MarkdownProcessor = Processor<Root, Root, Root>;

/** The parser that will really run: the native one needs a prebuilt binary, which not every system has. */
export async function availableParser(wanted: ParserName): Promise<ParserName> {
  if (wanted === "remark") return wanted;
  try {
    (await import("satteri")).markdownToMdast("");
    return "native";
  } catch {
    return "remark";
  }
}

async function parserPlugins(parser: ParserName): Promise<PluggableList> {
  if (parser === "remark") {
    const [parse, gfm] = await Promise.all([import("remark-parse"), import("remark-gfm")]);
    return [parse.default, gfm.default];
  }
  const { markdownToMdast } = await import("satteri");
  const nativeParse: Plugin = function () {
    this.parser = (text) => markdownToMdast(text, { features: { gfm: true, frontmatter: false } });
  };
  return [nativeParse];
}

/** A frozen processor for GitHub-flavoured Markdown. Frontmatter is blanked out before it sees a file. */
export async function createProcessor(parser: ParserName, plugins: PluggableList): Promise<MarkdownProcessor> {
  return unified()
    .use(await parserPlugins(parser))
    .use(plugins)
    .freeze() as unknown as MarkdownProcessor;
}

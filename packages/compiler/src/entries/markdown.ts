// Reading one Markdown file.
export { findAnchors, headingExtents } from "../lower/anchors.ts";
export type { Block, HeadingBlock, ListItem } from "../lower/block.ts";
export { isGivenAsExample } from "../lower/examples.ts";
export { type ParsedFile, parseFile, TREE_READERS } from "../lower/parsed-file.ts";
export { renderedText } from "../lower/prose.ts";
export { CLAUSES } from "../lower/read-contract.ts";
export type { Citation } from "../lower/unit.ts";
export { isTrue, itemsOf, type Located, partOf, referencesOf, textOf, wordsOf } from "../lower/values.ts";
export { readFrontmatter } from "../parse/frontmatter.ts";
export { parseBody } from "../parse/parse-body.ts";
export { availableParser, createProcessor, type MarkdownProcessor } from "../parse/processor.ts";
export { readText } from "../parse/read-text.ts";
export { firstLine, lastLine, walkTree } from "../parse/walk-tree.ts";
export type { KeyPath, YamlMapping, YamlValue } from "../parse/yaml-mapping.ts";

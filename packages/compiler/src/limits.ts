/** Far above real use. They exist so that a stray or hostile file is refused quickly, under either parser. */
export const LIMITS = {
  markdownBytes: 10_000_000,
  /** In one Markdown file. Memory goes by the number of blocks more than by bytes. */
  lines: 500_000,
  headings: 50_000,
  /** Also any YAML file, such as the configuration. */
  frontmatterBytes: 1_000_000,
  yamlLines: 20_000,
  /** A file that is only copied. */
  assetBytes: 100_000_000,
  /** Quotes and lists, brackets, emphasis, or YAML collections, within each other. */
  nesting: 100,
  yamlAliases: 100,
  /** To render one template. */
  templateSeconds: 10,
  /** By layout. `prime` has four or five files for each, and `packed` must fit in a heap of 4 GB, the most that Node gives by itself. */
  atoms: { prime: 200_000, packed: 700_000 },
} as const;

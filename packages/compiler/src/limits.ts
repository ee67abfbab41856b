/** Far above real use. They exist so that a stray or hostile file is refused quickly, under either parser. */
export const LIMITS = {
  markdownBytes: 10_000_000,
  frontmatterBytes: 1_000_000,
  /** A file that is only copied. */
  assetBytes: 100_000_000,
  /** Quotes and lists within each other, and YAML collections. */
  nesting: 100,
  yamlAliases: 100,
  atoms: 200_000,
} as const;

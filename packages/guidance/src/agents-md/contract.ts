export const GUIDE_FILE = "AGENTS.md";
export const REFERENCE_FILE = "AGENTS.reference.md";

/** In the order that they must keep. */
export const SECTION_NAMES = [
  "Scope",
  "Mission and repository map",
  "Non-negotiables",
  "Don'ts",
  "Quick start",
  "Change routing",
  "Architecture rules",
  "Implementation conventions",
  "Testing and validation",
  "Common change playbooks",
  "Free Region",
  "Further context",
] as const;
export type SectionName = (typeof SECTION_NAMES)[number];

export const DONTS = { least: 3, most: 7 } as const;
export const TOKENS = { aim: 1000, limit: 1500 } as const;

/** What is left of a title without its case, apostrophes, spacing and decoration. */
export function titleKey(title: string): string {
  return title
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("&", "and")
    .replace(/[^\p{L}\p{N}]|\p{Lm}/gu, "");
}

const BY_KEY = new Map(SECTION_NAMES.map((name) => [titleKey(name), name]));

export function sectionNamed(title: string): SectionName | undefined {
  return BY_KEY.get(titleKey(title));
}

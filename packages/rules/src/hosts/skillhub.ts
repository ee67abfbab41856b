import type { KeyTypes } from "./value-types.ts";

/** SkillHub, as of late 2026. */
export const SKILLHUB = {
  name: "SkillHub",
  keys: { slug: "string" } satisfies KeyTypes,
};

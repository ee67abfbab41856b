import { RULES as GUIDANCE_RULES } from "@skillpress/guidance/registry";
import { RULES } from "@skillpress/rules/registry";
import type { Rule } from "@skillpress/rules/rule";

/** Every rule that `check` and `build --strict` know. Other packages' rules join here. */
export const ALL_RULES: readonly Rule[] = [...RULES, ...GUIDANCE_RULES];

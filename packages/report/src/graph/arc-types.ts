import { VERB_NAMES } from "@skillpress/model/verbs";

export const ARC_TYPES = [...VERB_NAMES, "must-include", "must-avoid", "conditionally-required", "part-of"] as const;
export type ArcType = (typeof ARC_TYPES)[number];

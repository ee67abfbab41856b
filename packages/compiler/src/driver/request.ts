import type { Review } from "../analysis.ts";
import type { BuildOptions } from "../api.ts";
import type { BuiltInPass } from "../passes/built-in-pass.ts";

/** The options, and what packages that the compiler may not import add to a build. */
export interface BuildRequest extends BuildOptions {
  review?: Review;
  /** They run after the user's. */
  lastPasses?: readonly BuiltInPass[];
}

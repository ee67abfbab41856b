import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go.ts";
import { gradle, maven } from "./java.ts";
import { javascript } from "./javascript.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

export const ECOSYSTEMS: readonly Ecosystem[] = [javascript, python, go, rust, maven, gradle];

// Rendering templates, which loads their engine.
export type { Output } from "../config/settings.ts";
export { isOutput } from "../templates/arrange.ts";
export { Templates } from "../templates/templates.ts";

// The interface of passes.
export type { InferredEdge, Pass, PassAtom, PassBuild, PassFile, PassFinding, PassGraph, TextEdit } from "../pass.ts";
export type { BuiltInPass } from "../passes/built-in-pass.ts";
export { hasFailedPass } from "../passes/failure.ts";
export { rootIndexTokens } from "../result.ts";

// The `skillpress` package. Whatever is exported here must keep working for good.
export type { BuildOptions, BuildResult } from "@skillpress/compiler/build";
export type { CompileOptions, CompileResult } from "@skillpress/compiler/compile";
export type {
  InferredEdge,
  Pass,
  PassAtom,
  PassBuild,
  PassFile,
  PassFinding,
  PassGraph,
  TextEdit,
} from "@skillpress/compiler/pass";
export type { GenerateOptions, GenerateResult } from "@skillpress/generate/options";
export type { Atom } from "@skillpress/model/atom";
export type { Diagnostic } from "@skillpress/model/diagnostic";
export { SkillpressError } from "@skillpress/model/error";
export type { Manifest } from "@skillpress/model/formats/manifest";
export type { CheckOptions } from "@skillpress/rules/options";
export type { CheckResult } from "@skillpress/rules/result";
export type { Plugin } from "../plugins/plugin.ts";
export { build } from "./build.ts";
export { check } from "./check.ts";
export { compile } from "./compile.ts";
export { generate } from "./generate.ts";

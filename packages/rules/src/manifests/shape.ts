import type { Node } from "./json-file.ts";

/** What a host takes at one place in a JSON file, by JSON type. Spread two shapes into one to take either. */
export interface Shape {
  string?: TextShape;
  number?: true;
  boolean?: true;
  /** The shape of each item. */
  array?: Shape;
  /** A function, where the object's own keys decide. */
  object?: ObjectShape | ((node: Node) => ObjectShape);
  /** Which family of rules judges this value and all below it. */
  topic?: "hook" | "mcp";
}

export interface TextShape {
  words?: readonly string[];
  isUrl?: true;
  name?: { pattern: RegExp; allowed: string };
  path?: PathShape;
  /** A line for a shell, a program that is started without one, one of its arguments, or a hook's matcher. */
  use?: "shell" | "program" | "argument" | "matcher";
}

export interface PathShape {
  holds: "plugin" | "skills" | "agents" | "commands" | "hooks" | "mcp" | "other";
  /** It must start with `./`. */
  dotted?: true;
  endings?: readonly string[];
  globs?: true;
  urls?: true;
}

export interface ObjectShape {
  keys?: Readonly<Record<string, Shape>>;
  required?: readonly string[];
  /** The shape of any other key's value. */
  rest?: Shape;
  /** The host's validator objects to any other key. */
  isClosed?: true;
  /** Its keys are the names of hook events. */
  isEvents?: true;
  /** What to do about a missing key, where just adding it is not the answer. */
  hint?: string;
}

/** What is known of one host's files. */
export interface HostFormat {
  plugin: Shape;
  marketplace?: Shape;
  hooksFile: Shape;
  mcpFile?: Shape;
  events: readonly string[];
  /** What it loads from a plugin whose manifest names no such file. */
  defaults: { hooks: string[]; mcp: string[] };
  /** The variables that stand for the plugin's folder, its own first. */
  rootVariables: string[];
}

export const TEXT: Shape = { string: {} };
export const URL_TEXT: Shape = { string: { isUrl: true } };
export const NUMBER: Shape = { number: true };
export const BOOLEAN: Shape = { boolean: true };
export const TEXTS: Shape = { array: TEXT };
export const TEXT_MAP: Shape = { object: { rest: TEXT } };
export const ANY_OBJECT: Shape = { object: {} };
export const ANY: Shape = {};

export function object(keys: ObjectShape["keys"], ...required: string[]): Shape {
  return { object: { keys, required } };
}

export function words(...allowed: string[]): Shape {
  return { string: { words: allowed } };
}

export function path(shape: PathShape): Shape {
  return { string: { path: shape } };
}

export function oneOrMany(shape: Shape): Shape {
  return { ...shape, array: shape };
}

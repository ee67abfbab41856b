import { member, textAt } from "../json-file.ts";
import {
  BOOLEAN,
  NUMBER,
  type ObjectShape,
  object,
  type Shape,
  TEXT,
  TEXT_MAP,
  TEXTS,
  URL_TEXT,
  words,
} from "../shape.ts";

export const PERSON = object({ name: TEXT, email: TEXT, url: TEXT }, "name");

/** The keys that describe a plugin, which most hosts took from Claude Code. */
export const ABOUT = {
  $schema: TEXT,
  version: TEXT,
  description: TEXT,
  author: PERSON,
  homepage: TEXT,
  repository: TEXT,
  license: TEXT,
  keywords: TEXTS,
};

export const SHELL: Shape = { string: { use: "shell" } };
export const PROGRAM: Shape = { string: { use: "program" } };
export const ARGUMENTS: Shape = { array: { string: { use: "argument" } } };

export function name(pattern: RegExp, allowed: string): Shape {
  return { string: { name: { pattern, allowed } } };
}

/** An object whose `key` says which of several kinds it is. Every key of a kind is required. */
export function kinds(key: string, cases: Record<string, Record<string, Shape>>, optional = {}): Shape {
  return {
    object: (node) => {
      const own = Object.entries(cases).find(([kind]) => kind === textAt(node, key))?.[1] ?? {};
      return {
        keys: { ...optional, ...own, [key]: words(...Object.keys(cases)) },
        required: [key, ...Object.keys(own)],
      };
    },
  };
}

export const HOOK_OPTIONS = { timeout: NUMBER, async: BOOLEAN };

/** Hooks under a matcher, as Claude Code nests them. */
export function group(hook: Shape): ObjectShape {
  return {
    keys: { matcher: { string: { use: "matcher" } }, hooks: { array: hook } },
    required: ["hooks"],
    hint: 'Put the hooks in a list of their own: {"hooks": [{"type": "command", "command": "…"}]}.',
  };
}

export function events(entry: Shape["object"]): Shape {
  return { topic: "hook", object: { isEvents: true, rest: { array: { object: entry } } } };
}

export function hooksFile(byEvent: Shape, keys = {}): Shape {
  return {
    topic: "hook",
    object: (node) => ({
      keys: { ...keys, hooks: byEvent },
      required: member(node, "modules") ? [] : ["hooks"],
      hint: 'Put the events under it: {"hooks": {…}}.',
    }),
  };
}

/** Hooks in a manifest, with or without the key that a file has around them. */
export function inlineHooks(byEvent: Shape): Shape {
  return {
    topic: "hook",
    object: (node) => (member(node, "hooks") ? { keys: { hooks: byEvent } } : (byEvent.object as ObjectShape)),
  };
}

export const SERVER_KEYS = { command: PROGRAM, args: ARGUMENTS, env: TEXT_MAP, url: URL_TEXT, headers: TEXT_MAP };

/** A server has a command, unless it has an address under one of `urlKeys`. */
export function server(keys: ObjectShape["keys"], ...urlKeys: string[]): Shape {
  return {
    object: (node) => ({
      keys,
      required: urlKeys.some((key) => member(node, key)) ? [] : ["command"],
      hint: 'Give a "command" that starts the server, or its "url".',
    }),
  };
}

export function servers(one: Shape): Shape {
  return { topic: "mcp", object: { keys: { $schema: TEXT }, rest: one } };
}

/** Servers by name, at the top or under one of `wrappers`. */
export function mcpFile(one: Shape, ...wrappers: string[]): Shape {
  return {
    topic: "mcp",
    object: (node) => {
      const wrapper = wrappers.find((key) => member(node, key));
      return wrapper ? { keys: { [wrapper]: servers(one) } } : (servers(one).object as ObjectShape);
    },
  };
}

import { type Command, InvalidArgumentError, Option } from "commander";
import { defineCommand, defineGroup } from "../define.ts";
import { nonEmpty } from "../options.ts";

const BYTES_PER_UNIT: Record<string, number> = { k: 2 ** 10, m: 2 ** 20, g: 2 ** 30 };

export function defineRegistry(program: Command): void {
  const registry = defineGroup(program, "registry", "Run a registry of packs, and manage its tokens", [
    "registry token @kitchen",
    "registry serve --port 7700",
  ]);

  defineCommand(registry, {
    name: "serve",
    summary: "Serve the packs in a data folder, and take new ones",
    examples: ["registry serve", "registry serve --data /srv/packs --host 0.0.0.0 --port 8080 --private"],
    configure: (command) =>
      command
        .addOption(dataOption())
        .option("--port <number>", "the port; 0 takes any free one", port, 7700)
        .option("--host <address>", "the address to listen on", nonEmpty, "127.0.0.1")
        .option("--private", "reads need a token too")
        .option("--public-url <url>", "where clients reach the registry (default: what each request says)", baseUrl)
        .addOption(sizeOption("--max-upload <size>", "the largest tarball", "100MB"))
        .addOption(sizeOption("--max-unpacked <size>", "the most that a tarball may unpack to", "512MB")),
    load: () => import("./serve.ts"),
  });

  defineCommand(registry, {
    name: "token",
    summary: "Issue a token for a scope, or list or revoke tokens",
    examples: ["registry token @kitchen", "registry token --list", "registry token --revoke 3f9a1c07be52"],
    configure: (command) =>
      command
        .argument("[@scope]", "what the token may publish; with --list or --revoke, the tokens to look among")
        .addOption(dataOption())
        .addOption(new Option("--read-only", "the token only reads a private registry").conflicts(["list", "revoke"]))
        .addOption(new Option("--list", "list the tokens, by id").conflicts("revoke"))
        .option("--revoke <id>", "revoke the token that has this id or text", nonEmpty),
    load: () => import("./token.ts"),
  });
}

function dataOption(): Option {
  return new Option("--data <folder>", "where packs and tokens are kept").default("registry-data").argParser(nonEmpty);
}

function sizeOption(flags: string, description: string, fallback: string): Option {
  return new Option(flags, description).default(size(fallback), fallback).argParser(size);
}

function size(value: string): number {
  const [, count, unit = ""] = /^(\d{1,12}) ?(?:([kmg])i?)?b?$/i.exec(value) ?? [];
  if (!Number(count)) throw new InvalidArgumentError("Expected a number of bytes, or a size such as 500KB or 20MB.");
  return Number(count) * (BYTES_PER_UNIT[unit.toLowerCase()] ?? 1);
}

function port(value: string): number {
  if (/^\d{1,5}$/.test(value) && Number(value) <= 65_535) return Number(value);
  throw new InvalidArgumentError("Expected a whole number from 0 to 65535.");
}

function baseUrl(value: string): string {
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname)
    return url.href.replace(/\/$/, "");
  throw new InvalidArgumentError("Expected an address such as https://example.com/packs, with no login or query.");
}

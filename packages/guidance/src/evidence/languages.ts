import { posix } from "node:path";

const EXTENSIONS = {
  TypeScript: "ts tsx mts cts",
  JavaScript: "js jsx mjs cjs",
  Python: "py pyi",
  Go: "go",
  Rust: "rs",
  Java: "java",
  Kotlin: "kt",
  Scala: "scala",
  Vue: "vue",
  Svelte: "svelte",
  C: "c h",
  "C++": "cc cpp cxx hpp",
  "C#": "cs",
  Swift: "swift",
  Ruby: "rb",
  PHP: "php",
  Dart: "dart",
  Elixir: "ex exs",
  Lua: "lua",
  Shell: "sh bash zsh",
  PowerShell: "ps1",
  SQL: "sql",
  Terraform: "tf",
  Protobuf: "proto",
  CSS: "css scss less",
  HTML: "html",
  Markdown: "md mdx",
  reStructuredText: "rst",
  Prime: "prime",
};

const BY_EXTENSION = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) => list.split(" ").map((each) => [`.${each}`, language])),
);

export function languageOf(path: string): string | undefined {
  return BY_EXTENSION.get(posix.extname(path).toLowerCase());
}

export function isCode(language: string): boolean {
  return !["Markdown", "reStructuredText", "HTML", "CSS", "Prime"].includes(language);
}

// Copied beside an installed velite. Its nearest job to a build: check each file's frontmatter, and write its fields
// and its body as JSON. With VELITE_RENDER it parses the body too, and writes it as HTML.
import { readFileSync } from "node:fs";
import { defineConfig, s } from "velite";

const { root, patterns } = JSON.parse(readFileSync("sources.json", "utf8"));
const fields = { name: s.string().optional(), description: s.string().optional(), path: s.path() };
// Copying linked files is off, because one dead link would drop the whole document.
const body = process.env.VELITE_RENDER ? { html: s.markdown({ copyLinkedFiles: false }) } : { text: s.raw() };

export default defineConfig({
  root,
  output: { data: process.env.VELITE_OUT, assets: process.env.VELITE_OUT },
  collections: { documents: { name: "Document", pattern: patterns, schema: s.object({ ...fields, ...body }) } },
});

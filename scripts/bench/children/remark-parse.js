// The yardstick: remark parses each file in a JSON list of paths, and does nothing with the trees.
import { readFileSync } from "node:fs";
import remarkFrontmatter from "remark-frontmatter";
import remarkGfm from "remark-gfm";
import remarkParse from "remark-parse";
import { unified } from "unified";

const processor = unified().use(remarkParse).use(remarkFrontmatter).use(remarkGfm).freeze();
for (const path of JSON.parse(readFileSync(process.argv[2], "utf8"))) processor.parse(readFileSync(path, "utf8"));

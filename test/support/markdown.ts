import fc from "fast-check";

const word = fc.constantFrom(
  ...'stir never must the dough, oven. `code` **bold** *it* <b> & < ]]> " 1.10 <|endoftext|> 面团。 тесто 😀 [a][ref] [b](x.md) /usr e.g. ~~no~~ www.example.com'.split(
    " ",
  ),
);
const line = fc.array(word, { minLength: 1, maxLength: 25 }).map((words) => `Then ${words.join(" ")}`);
const lines = fc.array(line, { minLength: 1, maxLength: 5 });

const block = fc.oneof(
  fc
    .tuple(fc.integer({ min: 1, max: 4 }), fc.array(word, { maxLength: 3 }))
    .map(([depth, words]) => `${"#".repeat(depth)} ${words.join(" ")}`.trim()),
  lines.map((rows) => rows.join("\n")),
  fc
    .tuple(fc.constantFrom("- ", "1. ", "> ", "- [ ] ", "    "), lines)
    .map(([lead, rows]) => rows.map((row) => lead + row).join("\n")),
  fc
    .tuple(fc.constantFrom("```", "~~~~", "```js"), lines)
    .map(([fence, rows]) => [fence, "# in code", ...rows, fence.replace("js", "")].join("\n")),
  lines.map((rows) => ["| a | b |", "|---|---|", ...rows.map((row) => `| x | ${row} |`)].join("\n")),
  fc.constantFrom("***", "<!-- a note -->", "<div>\nhtml\n</div>", "[ref]: https://example.com", "Title\n=====", "```"),
);

/** The body of a Markdown file, with every sort of block and awkward text. */
const markdownBody = fc.array(block, { maxLength: 25, size: "max" }).map((blocks) => `${blocks.join("\n\n")}\n`);

/** A small repo of skills and references. */
export const skillsRepo = fc
  .array(fc.tuple(line, markdownBody, markdownBody), { minLength: 1, maxLength: 3 })
  .map((skills) =>
    Object.fromEntries(
      skills.flatMap(([description, body, notes], index) => [
        [
          `skills/s${index}/SKILL.md`,
          `---\nname: s${index}\ndescription: ${JSON.stringify(description)}\n---\n${body}`,
        ],
        [`skills/s${index}/references/notes.md`, notes],
      ]),
    ),
  );

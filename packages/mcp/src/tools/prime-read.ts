import { show } from "@skillpress/runtime/show";
import * as z from "zod";
import { textPage } from "../pages/text-page.ts";
import { cursor, level, SIZES } from "./arguments.ts";
import { defineTool } from "./define.ts";

export const primeRead = defineTool({
  name: "prime_read",
  title: "Read skills",
  description:
    "Return the text of atoms, sections, scripts or text assets of the skill library, one block each. It reads only " +
    "what you name, so take the ids from prime_resolve or prime_query, which add what they require. A long answer " +
    "comes in pages, and ends by saying how to get the next.",
  input: z.strictObject({
    ids: z
      .array(z.string().min(1))
      .min(1)
      .max(100)
      .describe(
        "Ids, skills' names, source paths, or a skill's name and a path that it mentions: deploy/scripts/ship.sh. " +
          "Add an anchor or lines for a part: deploy#rollback, deploy#L10-L40. An index's href works too.",
      ),
    level: level.default("full").describe(`For all of them: ${SIZES}`),
    cursor,
  }),
  answer({ build }, { ids, level, cursor }) {
    const texts = show(build, ids, level).map(({ id, source, text }) => ({
      name: id ?? (source.anchor ? `${source.path}#${source.anchor}` : source.path),
      // Models' APIs refuse a block with no text.
      text: id || text ? text : `[${source.path} is empty.]`,
    }));
    return textPage(texts, cursor);
  },
});

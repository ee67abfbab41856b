import { inCardFiles, subjectOf } from "../../lazyload/card-file.ts";
import { cardExample, SUBJECT } from "../../lazyload/example-cards.ts";
import type { Rule } from "../../rule.ts";

export const rule: Rule = {
  id: "lazyload/subject-without-cloud",
  severity: "warning",
  summary: "`subject` is a topic, a semicolon and a cloud of keywords.",
  explanation: "An agent chooses files by this line alone, so it should list what each section covers.",
  examples: {
    failing: [cardExample({ subject: SUBJECT.replace(";", ",") })],
    passing: [cardExample()],
  },
  checkFile: inCardFiles(function* (file) {
    const subject = subjectOf(file);
    if (subject?.text && !subject.text.includes(";"))
      yield {
        at: subject.at,
        message: '"subject" has no semicolon, so it has no keyword cloud.',
        hint: 'Write "the topic; keyword, keyword, keyword".',
      };
  }),
};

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
        message: '"subject" does not end with a semicolon and a list of keywords, as the protocol asks.',
        hint: 'Write "the topic; keyword, keyword, keyword". An agent chooses the file by these words.',
      };
  }),
};

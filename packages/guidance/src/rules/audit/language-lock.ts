import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { excerpt } from "../../audit/language.ts";

const NAME = "(English|Chinese|Mandarin|Japanese|Korean|Russian|Spanish|French|German|Portuguese)";
const HAN_NAME = "(?:简体|繁体)?(中文|英文|英语|汉语|日语|日文)";
const VERB = "(?:回答|回复|输出|作答|交流|撰写|响应)";
const LOCK = new RegExp(
  [
    String.raw`\b(?:respond|repl(?:y|ies)|answers?|responses?|outputs?|write|communicate|speak)\b[^.,;]{0,40}\bin (?:simplified |traditional )?${NAME}\b`,
    String.raw`\b(?:(?:always|only) use|use only|output language\W{1,4}) ?${NAME}\b`,
    `[用以]${HAN_NAME}(?:进行)?${VERB}`,
    `${VERB}(?:语言|内容)?[^，。]{0,6}[用为是：]${HAN_NAME}`,
  ].join("|"),
  "i",
);
const EXCUSE =
  /\b(?:because|since|so that|unless|if|by default|reason|user['’]s language|as the|required by)\b|因为|由于|以便|除非|如果|若|默认|原因|面向|用户的?语言/i;

export const rule = auditRule({
  id: "audit/language-lock",
  severity: "note",
  criterion: "language",
  summary: "A skill fixes the language of its output only for a reason.",
  explanation:
    "It would answer every user in that language. A reason in the same paragraph, an exception for the user's wish, or a description that names the language is enough.",
  examples: {
    failing: [exampleSkill({ body: "Always respond in English." }), exampleSkill({ body: "始终使用中文回答。" })],
    passing: [
      exampleSkill({ body: "Respond in English, because the tracker is public." }),
      exampleSkill({ body: "Reply in the user's language." }),
      exampleSkill({ body: "默认使用中文回答，除非用户另有要求。" }),
      exampleSkill({ description: "生成中文文档", body: "使用中文输出。" }),
    ],
  },
  *judge({ sentences, description }) {
    const excused = new Set(sentences.filter(({ text }) => EXCUSE.test(text)).map(({ line }) => line));
    for (const { text, line } of sentences) {
      const language = LOCK.exec(text)?.slice(1).find(Boolean);
      if (!language || excused.has(line) || description.toLowerCase().includes(language.toLowerCase())) continue;
      yield {
        at: line,
        message: {
          en: `"${excerpt(text)}" fixes the output's language, and gives no reason.`,
          zh: `“${excerpt(text)}”锁定了输出语言，但没有说明理由。`,
        },
        hint: {
          en: "Follow the user's language, or say why it must be this one.",
          zh: "改为跟随用户的语言，或说明必须如此的理由。",
        },
      };
      return;
    }
  },
});

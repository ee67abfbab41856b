import { auditRule } from "../../audit/audit-rule.ts";
import { exampleSkill } from "../../audit/example-skill.ts";
import { readmeOf } from "../../audit/readme.ts";
import { sentencesOf } from "../../audit/sentences.ts";

const OPENING_BLOCKS = 8;
const PARTS = [
  {
    en: "installing",
    zh: "安装",
    heading: /install|set ?up|getting started|quick ?start|安[装裝]|快速(?:开始|上手)/i,
    anywhere: /\b(?:plugin|npm|pip|skills?) (?:install|add)\b|\bgit clone\b|\binstall(?:ation)?\W{0,2}:|安装\W{0,2}：/i,
  },
  {
    en: "an example of use",
    zh: "示例",
    heading: /example|usage|how to (?:use|run)|commands|using|demo|quick ?start|示例|例子|用法|使用|演示/i,
    anywhere: /\bexamples?\W{0,2}:|示例\W{0,2}：/i,
  },
  {
    en: "configuration",
    zh: "配置",
    heading: /config|settings|options|customi[sz]|environment|配置|设置|选项|参数|环境变量/i,
    anywhere: /\b(?:no|zero)[ -]config|\bconfiguration\W{0,2}:|(?:无需|零)配置|配置\W{0,2}：/i,
  },
  {
    en: "the licence",
    zh: "许可证",
    heading: /licen[sc]|许可|授权|协议/i,
    anywhere:
      /\blicen[sc]ed? under\b|\b(?:MIT|Apache|BSD|GPL)\b.{0,12}(?:licen[sc]e|许可|协议)|\blicen[sc]e\W{0,2}:|\]\(\S{0,20}LICEN[SC]E/i,
  },
];

export const rule = auditRule({
  id: "audit/incomplete-readme",
  severity: "warning",
  criterion: "readme",
  summary: "A skill's README says what it is, and covers installing, an example, configuration and the licence.",
  explanation:
    "The README is for people, who decide by it whether to install the skill. `audit` runs this with `--readme`, takes the nearest README above where the skill has none, and reports if there is none at all. `check` judges only a README beside the SKILL.md.",
  examples: {
    failing: [exampleSkill({ beside: { "README.md": "# Deploy\n" } })],
    passing: [
      exampleSkill({
        beside: {
          "README.md":
            "# Deploy\n\nShips a release to production.\n\n## Install\n\nCopy it.\n\n## Example\n\nSay deploy.\n\n## Configuration\n\nNone.\n\n## Licence\n\nMIT\n",
        },
      }),
      exampleSkill({
        beside: { "README.md": "# 发布\n\n把新版本发布到生产环境。\n\n## 安装\n\n## 示例\n\n## 配置\n\n## 许可证\n" },
      }),
    ],
  },
  *judge({ file }, { repo, readme: isRequired }) {
    const readme = readmeOf(file, repo, isRequired);
    if (!readme) {
      if (isRequired)
        yield {
          message: { en: "The skill has no README.", zh: "技能没有 README。" },
          hint: {
            en: "Add a README.md: what it is, install, an example, configuration and licence.",
            zh: "添加 README.md，写明简介、安装、示例、配置和许可证。",
          },
        };
      return;
    }
    const headings = readme.blocks.flatMap((block) => (block.type === "heading" ? block.prose : []));
    if (
      !sentencesOf(readme.blocks.slice(0, OPENING_BLOCKS)).some(({ text }) => /\p{L}{6}|(?:\p{L}+ ){2}/u.test(text))
    ) {
      yield {
        file: readme.path,
        message: { en: "The README does not open with what the skill is.", zh: "README 开头没有说明该技能是什么。" },
        hint: { en: "Put a sentence or two under the title.", zh: "在标题下用一两句话介绍它。" },
      };
    }
    for (const { en, zh, heading, anywhere } of PARTS) {
      if (headings.some((title) => heading.test(title)) || anywhere.test(readme.lines.text)) continue;
      yield {
        file: readme.path,
        message: { en: `The README has no section on ${en}.`, zh: `README 缺少“${zh}”部分。` },
        hint: { en: "Add one, even if it is a single line.", zh: "补上该部分，哪怕只有一行。" },
      };
    }
  },
});

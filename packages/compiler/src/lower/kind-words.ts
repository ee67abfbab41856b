import type { Kind } from "@skillpress/model/kinds";

// The words that hint at a kind, in English, Chinese and Russian. All are matched against lower-case text.

/** Whole English words, or Chinese words and Russian stems anywhere. */
const words = (english: string, others: string): RegExp => new RegExp(`\\b(?:${english})\\b|${others}`);

/** A heading of this weight settles the kind, whatever is under it. */
export const DECISIVE = 3;

/** A heading's words and their weight. The first match counts, so the more specific words come first. */
export const HEADING_WORDS: [Kind, number, RegExp][] = [
  [
    "step",
    3,
    /^(?:\w+ )?(?:step|phase|stage|checkpoint) (?:\d|[a-z]\b)|^第.{1,3}(?:步|阶段)|^(?:步骤|阶段|шаг|этап) ?\d/,
  ],
  [
    "anti-pattern",
    3,
    words(
      "anti-?patterns?|pitfalls?|mistakes|red flags|gotchas|rationalizations$|violations|smells|failure modes",
      "反模式|常见错误$|误区|陷阱|антипаттерн|(?:частые|типичные) ошибки",
    ),
  ],
  [
    "check",
    3,
    words(
      "checklists?|checks|(?:success|acceptance|exit) criteria|^verification|^validation$|self-(?:review|check)|quality gates?",
      "清单|检查项|自检|验收|чек-?лист|^проверка",
    ),
  ],
  [
    "scope",
    3,
    words(
      "when (?:not )?to (?:use|apply|activate)|^(?:out of )?scope$|use this skill|^triggers?|use cases|non-goals|what you (?:don.t|do not)",
      "触发条件|适用|使用场景|когда (?:не )?(?:использ|примен)|область примен",
    ),
  ],
  [
    "template",
    3,
    words(
      "templates?|(?:output|report|response) (?:format|contract|structure)|^(?:expected )?outputs?$|^deliverables",
      "模板|输出格式|шаблон|формат (?:вывода|ответа|отч)",
    ),
  ],
  ["example", 3, words("examples?|samples?|case stud(?:y|ies)", "示例|例子|案例|(?:^| )пример")],
  ["principle", 3, words("principles?|philosophy|mindset", "原则|理念|принцип|философ")],
  [
    "rule",
    3,
    words(
      "rules?|constraints|laws?|practices|guidelines|guidance|conventions|policy|invariants|guardrails|tips|^do not|^never|don.ts",
      "规则|注意事项|规范|约束|最佳实践|禁止|правил[ао]|ограничения|рекомендации",
    ),
  ],
  [
    "source",
    3,
    words(
      "^(?:\\w+ )?(?:references|resources|sources|links)$|reference files|further reading|see also|^related|^integration$",
      "参考(?:资料|文档|链接)?$|相关(?:资源|链接)|ссылки|источники|см\\. также",
    ),
  ],
  ["fact", 2, words("^why", "^为什么|^почему")],
  ["term", 3, words("glossary|terminology|definitions$|^what is", "术语|глоссарий|термин")],
  ["persona", 3, words("personas?|traits|^(?:your )?role$|identity$|expertise$", "角色|人设|^роль")],
  ["voice", 2, words("tone|voice|(?:writing|communication) style", "语气|文风|^тон(?: |$)")],
  [
    "tool",
    2.5,
    words("arguments|flags|^(?:\\w+ )?(?:commands|tools)$|cli|api reference", "命令|参数|команды|флаги|аргументы"),
  ],
  ["pattern", 2.5, words("troubleshooting|common (?:issues|problems)", "故障|排查|常见问题|неполад|решение проблем")],
  ["tradeoff", 2, words("trade-?offs?|comparison|pros and cons", "权衡|对比|优缺点|сравнение|компромисс")],
  ["metric", 2, words("metrics?|thresholds|kpis?", "指标|метрик")],
  [
    "method",
    2.2,
    words(
      "(?:workflows?|process|procedure|flow|loop|steps|instructions|approach|methodology)$|^how (?!it)",
      "流程|步骤|порядок|процесс|шаги|инструкци",
    ),
  ],
  ["rule", 1.6, words("^when to|requirements|standards|safety|contract$", "要求|标准|требования")],
  [
    "step",
    1,
    words("setup|installation|exit|cleanup|completion|hand-?off|phase|assessment", "安装|准备|установка|подготовка"),
  ],
  ["pattern", 1.6, words("patterns?|recipes?", "模式|паттерн|рецепт")],
  ["type", 1.6, words("schema|fields|inputs", "字段|схема|поля")],
  [
    "taxonomy",
    1.6,
    words("taxonomy|types|categories|tiers|levels|classification|calibration|rubric", "类型|分类|типы|виды|уровни"),
  ],
  ["constraint", 1.6, words("limits|limitations|prerequisites", "限制|前提|лимиты")],
  ["template", 1.2, words("format|structure", "格式|结构|формат|структура")],
  ["term", 1.2, words("concepts", "概念|понятия")],
  ["fact", 1.9, words("overview|introduction|background|^about|how it works", "概述|简介|背景|обзор|введение")],
];

/** What a file's title or a parent heading says of the code under it. */
export const SETTING_WORDS: [Kind, RegExp][] = [
  ["anti-pattern", words("anti-?patterns|gotchas|pitfalls|mistakes", "反模式|陷阱|антипаттерн")],
  ["pattern", words("patterns|recipes", "模式|паттерн")],
];
/** The headings under which an agent says who it is. */
export const AGENT_HEADING = words(
  "^(?:\\w+ )?purpose|capabilities|knowledge|focus areas|mission",
  "能力|职责|компетенции",
);

const VERBS = new Set(
  `add analyze announce append apply ask assess assign build call capture check choose classify clean close collect commit
  compare compute configure confirm copy create decide define delete detect determine discover dispatch display document
  draft edit emit enable ensure establish evaluate execute explore extract fetch fill find finish fix flag follow gather
  generate give handle identify implement include initialize inspect install invoke launch list load locate log look make map
  mark measure merge move offer open parse pass pick plan prepare present print proceed produce publish push put read record
  remove render repeat replace report resolve return review route run save scan search select send set show skip spawn start
  state stop summarize take tell test trace understand update use validate verify wait wrap write`.split(/\s+/),
);
const OTHER_IMPERATIVE =
  /^(?:[а-яё]+(?:[иье]те|йте|[аеяу]й|ить|ать|ять|рь|вь)(?![а-яё])|[先再请]|运行|执行|读取|阅读|检查|创建|生成|使用|确认|分析|添加|安装|输出|识别|编写|收集)/;
const LEADING_CONDITION = /^(?:if|when|once|after|before|for|then|first|если|когда|после|如果)[^,，]{0,80}[,，] ?/;

/** Whether the text opens by telling the reader to do something, perhaps after a condition. */
export function isImperative(text: string): boolean {
  const clause = text.replace(LEADING_CONDITION, "");
  if (clause.charCodeAt(0) > 0x7f) return OTHER_IMPERATIVE.test(clause);
  const end = clause.indexOf(" ");
  return VERBS.has(end < 0 ? clause : clause.slice(0, end));
}

export const RULE_WORD = words(
  "must|never|always|do not|don.t|should|avoid|prefer|^keep|^only|^no",
  "必须|禁止|不要|不得|避免|应该|优先|всегда|никогда|нельзя|долж[ен]|запрещ|избега|^не ",
);
/** The first column of a table says what its rows are. */
export const COLUMN_WORDS: [Kind, RegExp][] = [
  ["method", words("steps?|phases?|stages?", "步骤|阶段|шаг|этап")],
  ["source", words("pages?|documents?|references?|resources?|skills?", "文档|документ")],
  [
    "tool",
    words("flags?|options?|commands?|tools?|methods?|functions?|endpoints?", "命令|选项|工具|флаг|команда|опция"),
  ],
  ["type", words("fields?|propert(?:y|ies)|keys?|parameters?", "字段|参数|поле|параметр")],
  ["pattern", words("errors?|problems?|symptoms?|issues?", "问题|错误|ошибка|проблема")],
  ["anti-pattern", words("mistakes?|excuses?|anti-pattern", "误区|антипаттерн")],
  ["metric", words("metrics?", "指标|метрика")],
  ["term", words("terms?", "术语|термин")],
];

// The words that hint at a kind, in English, Chinese and Russian. All are matched against lower-case text.

/** Whole English words, or Chinese words and Russian stems anywhere. */
const words = (english: string, others: string): RegExp => new RegExp(`\\b(?:${english})\\b|${others}`);

/** What a heading is about. The first match counts, so the more specific words come first. */
export const TOPICS = [
  [
    "numbered step",
    /^(?:\w+ )?(?:step|phase|stage|checkpoint) (?:[a-z]?\d|[a-z]\b)|^第.{1,3}(?:步|阶段)|^(?:步骤|阶段|шаг|этап) ?\d/,
  ],
  [
    "mistakes",
    words(
      "anti-?patterns?|pitfalls?|mistakes|red flags|gotchas|rationali[sz]ations?|smells|common failures|what not to do",
      "反模式|常见错误$|误区|陷阱|антипаттерн|(?:частые|типичные) ошибки",
    ),
  ],
  [
    "checklist",
    words(
      "checklists?|checks|check$|^(?:post|pre)-\\w+ audit|(?:success|acceptance|exit|completion) criteria|^verif(?:y|ication)|^validation$|self-(?:review|check)|quality (?:gates?|bar)|definition of done|red lines|hunting for|look for|before (?:completing|finishing|submitting)",
      "清单|检查项|自检|验收|чек-?лист|^проверка",
    ),
  ],
  [
    "when to use",
    words(
      "when (?:not )?to (?:use|apply|activate|invoke|create)|^(?:out of )?scope$|use this skill|^triggers?|use cases|non-goals|what (?:you|this \\w+|it) (?:don.t|do not|does)|^ignore$|boundary$|applicability",
      "触发条件|适用|使用场景|когда (?:не )?(?:использ|примен)|область примен",
    ),
  ],
  [
    "example",
    words("^examples?|examples?$|samples?$|case stud(?:y|ies)|demo|walkthrough", "示例|例子|案例|(?:^| )пример"),
  ],
  [
    "template",
    words(
      "templates?|(?:output|report|response|message) (?:format|structure)|skeleton|boilerplate",
      "模板|输出格式|шаблон|формат (?:вывода|ответа|отч)",
    ),
  ],
  ["output", words("^(?:expected |final )?outputs?(?: contract)?$|^deliverables|^report$", "^输出$|^результат$")],
  [
    "principles",
    words("principles?|philosophy|mindset|core (?:idea|insight)|bottom line", "原则|理念|принцип|философ"),
  ],
  [
    "limits",
    words(
      "constraints?|limits?|limitations|prerequisites|preconditions|invariants|boundaries|compatibility|cannot",
      "约束|限制|前提|前置条件|ограничения|лимиты",
    ),
  ],
  [
    "rules",
    words(
      "rules?|laws?|practices?|guidelines|guidance|conventions|policy|guardrails|tips|discipline|standards|^do not|^never|^always|^no|^avoid|don.ts",
      "规则|注意事项|规范|最佳实践|禁止|правил[ао]|рекомендации",
    ),
  ],
  [
    "references",
    words(
      "^(?:\\w+ )?(?:references|resources|sources|links|citations)$|^reference$|further reading|see also|^related$",
      "参考(?:资料|文档|链接)?$|相关(?:资源|链接)|ссылки|источники|см\\. также",
    ),
  ],
  [
    "inventory",
    words(
      "capabilities|knowledge base|focus areas|expertise$|^related \\w+|^integration(?:$| with)|^(?:available |supporting )?(?:skills|agents)$|^supported|(?:reference|supporting) files|catalog|contents",
      "能力|相关技能|支持的|компетенции|возможности",
    ),
  ],
  ["why", words("^why|rationale|benefits", "^为什么|^почему")],
  [
    "terms",
    words("glossary|terminology|definitions$|^what is|concepts|conceptual", "术语|概念|глоссарий|термин|понятия"),
  ],
  ["role", words("personas?|traits|^(?:your )?role|identity$|personality|responsibilities", "角色|人设|职责|^роль")],
  ["tone", words("^tone|tone$|^voice|(?:writing|communication) style", "语气|文风|^тон(?: |$)")],
  [
    "commands",
    words(
      "arguments|flags|commands|tools$|cli|api reference|^usage$| api$|helper|scripts?$",
      "命令|参数|用法|команды|флаги|аргументы",
    ),
  ],
  [
    "pattern",
    words(
      "patterns?|idioms|troubleshooting|common (?:issues|problems)",
      "模式|故障|排查|常见问题|паттерн|неполад|решение проблем",
    ),
  ],
  [
    "comparison",
    words("trade-?offs?|comparison|pros and cons|vs|versus|^choosing", "权衡|对比|优缺点|сравнение|компромисс"),
  ],
  ["metrics", words("metrics?|thresholds|kpis?|scoring|targets", "指标|метрик")],
  [
    "procedure",
    words(
      "(?:workflow|process|procedures?|protocol|flow|loop|cycle|steps|phases|instructions|approach|method|methodology|framework)$|^how (?!it)|^workflow:|^quick start$",
      "流程|步骤|порядок|процесс|шаги|инструкци",
    ),
  ],
  ["fields", words("schema|fields|inputs?|frontmatter|metadata|data model", "字段|输入|схема|поля")],
  [
    "classes",
    words(
      "taxonomy|types|categories|classes|tiers|levels|modes|classification|calibration|rubric|severity|matrix|quick reference",
      "类型|分类|типы|виды|уровни",
    ),
  ],
  [
    "stage",
    words(
      "^(?:\\w+ )?setup$|^install$|installation|cleanup|completion|hand-?off|phase|finish|wrap.up|next steps|reporting",
      "安装|准备|установка|подготовка",
    ),
  ],
  ["format", words("format|structure|layout", "格式|结构|формат|структура")],
  ["duties", words("^when|requirements|safety|contract|gate", "要求|标准|требования")],
  [
    "overview",
    words(
      "overview|introduction|^purpose|^context$|^goals?$|^mission|^about",
      "概述|简介|目标|обзор|введение|назначение",
    ),
  ],
  ["background", words("background|how it works|^understanding", "背景|原理|как это работает")],
] as const;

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
/** Any other word is taken for a verb when an object follows it. */
const BEFORE_OBJECT =
  /^(?!(?:if|when|where|why|what|how|on|in|at|for|to|of|by|with|from|after|before|once|all|only|not|and|but|\w+(?:ing|ed|[^s]s)) )[a-z]+ (?:the|an?|each|every|it|them|your) /;
const LEADING_CONDITION = /^(?:if|when|once|after|before|for|then|first|если|когда|после|如果)[^,，]{0,80}[,，] ?/;

/** Whether the text opens by telling the reader to do something, perhaps after a condition. */
export function isImperative(text: string): boolean {
  const clause = text.replace(LEADING_CONDITION, "");
  if (clause.charCodeAt(0) > 0x7f) return OTHER_IMPERATIVE.test(clause);
  const end = clause.indexOf(" ");
  return VERBS.has(end < 0 ? clause : clause.slice(0, end)) || BEFORE_OBJECT.test(clause);
}

export const RULE_WORD = words(
  "must|never|always|do not|don.t|should|avoid|prefer|only|^keep|^no",
  "必须|禁止|不要|不得|避免|应该|优先|всегда|никогда|нельзя|долж[ен]|запрещ|избега|^не ",
);

/** What a text's first words, or a label in it, give away. */
export const CUES = [
  ["says who you are", words("^you are (?:an?|the)|^(?:an? )?(?:expert|senior|master|elite)", "^你是|^(?:ты|вы) —")],
  [
    "says what it covers",
    words(
      "^this (?:skill|command|document|guide|file|reference|prompt)|^the user (?:needs|wants)|^use (?:this|when)|^load(?:ed)? (?:this|by|when)",
      "^本技能|^当用户|^этот навык",
    ),
  ],
  ["states a principle", words("^core principle", "^核心原则|^главный принцип")],
  ["names a mistake", words("^the problem|^(?:bad|wrong|incorrect)", "^错误示例|^плохо|^неправильно")],
  ["asks to verify", words("^(?:before [^,]*, )?(?:verify|confirm|check|test|scan)", "^验证|^确认|^провер")],
  ["points elsewhere", words("^see", "^参见|^详见|^см")],
] as const;

/** The first column of a table says what its rows are. */
export const COLUMNS = [
  ["steps", words("steps?|phases?|stages?", "步骤|阶段|шаг|этап")],
  ["documents", words("pages?|documents?|references?|resources?|skills?|agents?|files?", "文档|документ")],
  [
    "commands",
    words(
      "flags?|options?|commands?|tools?|actions?|methods?|functions?|endpoints?",
      "命令|选项|工具|флаг|команда|опция",
    ),
  ],
  ["fields", words("fields?|propert(?:y|ies)|keys?|parameters?", "字段|参数|поле|параметр")],
  ["problems", words("errors?|problems?|symptoms?|issues?", "问题|错误|ошибка|проблема")],
  ["mistakes", words("mistakes?|excuses?|anti-pattern", "误区|антипаттерн")],
  ["metrics", words("metrics?", "指标|метрика")],
  ["terms", words("terms?", "术语|термин")],
] as const;

/** What a file's title says of all its sections. */
export const FILE_TOPICS = [
  ["mistakes", words("anti-?patterns|gotchas|pitfalls|mistakes", "反模式|陷阱|антипаттерн")],
  ["template", words("templates?", "模板|шаблон")],
  ["pattern", words("patterns|recipes", "模式|паттерн")],
  ["example", words("examples", "示例|примеры")],
  ["rules", words("rules|guidelines|standards?|practices|protocol|policy", "规则|规范|правила")],
] as const;

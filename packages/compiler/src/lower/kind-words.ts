import { phraseTable } from "./phrase-table.ts";

// The words that hint at a kind, in English, Chinese and Russian. All are matched against lower-case text.

export const NUMBERED_STEP =
  /^(?:\w+ )?(?:step|phase|stage|checkpoint) (?:[a-z]?\d|[a-z]\b)|^第.{1,3}(?:步|阶段)|^(?:步骤|阶段|шаг|этап) ?\d/;

/** What a heading is about. The first match counts, so the more specific words come first. */
export const headingTopic = phraseTable([
  [
    "mistakes",
    `antipatterns, anti-pattern, anti-patterns, pitfall, pitfalls, mistakes, red flags, gotchas,
    rationalisations, rationalization, rationalizations, smells, common failures, what not to do`,
    /反模式|常见错误$|误区|陷阱|антипаттерн|(?:частые|типичные) ошибки/,
  ],
  [
    "checklist",
    `checklist, checklists, checks, check$, audit$, success criteria, acceptance criteria, exit criteria,
    completion criteria, ^verify, ^verification, ^validation$, self-review, self-check, quality gate, quality gates,
    quality bar, definition of done, red lines, hunting for, look for, before completing, before finishing,
    before submitting`,
    /清单|检查项|自检|验收|чек-?лист|^проверка/,
  ],
  [
    "when to use",
    `when to use, when to apply, when to activate, when to invoke, when to create, when not to use,
    when not to apply, when not to activate, when not to invoke, when not to create, ^scope$, ^out of scope$,
    use this skill, ^trigger, ^triggers, use cases, non-goals, what you don't, what you do not,
    what this agent does, what this skill does, what this command does, what it does, ^ignore$, boundary$,
    applicability`,
    /触发条件|适用|使用场景|когда (?:не )?(?:использ|примен)|область примен/,
  ],
  [
    "example",
    "^example, ^examples, example$, examples$, sample$, samples$, case study, case studies, demo, walkthrough",
    /示例|例子|案例|(?:^| )пример/,
  ],
  [
    "template",
    `template, templates, output format, output structure, report format, report structure, response format,
    response structure, message format, message structure, skeleton, boilerplate`,
    /模板|输出格式|шаблон|формат (?:вывода|ответа|отч)/,
  ],
  [
    "output",
    "^output$, ^outputs$, output contract$, expected output$, expected outputs$, final output$, ^deliverables, ^report$",
    /^输出$|^результат$/,
  ],
  [
    "principles",
    "principle, principles, philosophy, mindset, core idea, core insight, bottom line",
    /原则|理念|принцип|философ/,
  ],
  [
    "limits",
    `constraint, constraints, limit, limits, limitations, prerequisites, preconditions, invariants, boundaries,
    compatibility, cannot`,
    /约束|限制|前提|前置条件|ограничения|лимиты/,
  ],
  [
    "rules",
    `rule, rules, law, laws, practice, practices, guidelines, guidance, conventions, policy, guardrails, tips,
    discipline, standards, ^do not, ^never, ^always, ^no, ^avoid, don'ts`,
    /规则|注意事项|规范|最佳实践|禁止|правил[ао]|рекомендации/,
  ],
  [
    "references",
    "references$, resources$, sources$, links$, citations$, ^reference$, further reading, see also, ^related$",
    /参考(?:资料|文档|链接)?$|相关(?:资源|链接)|ссылки|источники|см\. также/,
  ],
  [
    "inventory",
    `capabilities, knowledge base, focus areas, expertise$, ^related, ^integration$, ^integration with, ^skills$,
    ^agents$, ^available skills$, ^available agents$, ^supporting skills$, ^supporting agents$, ^supported,
    reference files, supporting files, catalog, contents`,
    /能力|相关技能|支持的|компетенции|возможности/,
  ],
  ["why", "^why, rationale, benefits", /^为什么|^почему/],
  [
    "terms",
    "glossary, terminology, definitions$, ^what is, concepts, conceptual",
    /术语|概念|глоссарий|термин|понятия/,
  ],
  [
    "role",
    "persona, personas, traits, ^role, ^your role, identity$, personality, responsibilities",
    /角色|人设|职责|^роль/,
  ],
  ["tone", "^tone, tone$, ^voice, writing style, communication style", /语气|文风|^тон(?: |$)/],
  [
    "commands",
    "arguments, flags, commands, tools$, cli, api reference, ^usage$,  api$, helper, script$, scripts$",
    /命令|参数|用法|команды|флаги|аргументы/,
  ],
  [
    "pattern",
    "pattern, patterns, idioms, troubleshooting, common issues, common problems",
    /模式|故障|排查|常见问题|паттерн|неполад|решение проблем/,
  ],
  [
    "comparison",
    "tradeoff, tradeoffs, trade-off, trade-offs, comparison, pros and cons, vs, versus, ^choosing",
    /权衡|对比|优缺点|сравнение|компромисс/,
  ],
  ["metrics", "metric, metrics, thresholds, kpi, kpis, scoring, targets", /指标|метрик/],
  [
    "procedure",
    `workflow$, process$, procedure$, procedures$, protocol$, flow$, loop$, cycle$, steps$, phases$, instructions$,
    approach$, method$, methodology$, framework$, ^how to, ^workflow, ^quick start$`,
    /流程|步骤|порядок|процесс|шаги|инструкци/,
  ],
  ["fields", "schema, fields, input, inputs, frontmatter, metadata, data model", /字段|输入|схема|поля/],
  [
    "classes",
    `taxonomy, types, categories, classes, tiers, levels, modes, classification, calibration, rubric, severity,
    matrix, quick reference`,
    /类型|分类|типы|виды|уровни/,
  ],
  [
    "stage",
    `setup$, ^install$, installation, cleanup, completion, handoff, hand-off, phase, finish, wrap up, next steps,
    reporting`,
    /安装|准备|установка|подготовка/,
  ],
  ["format", "format, structure, layout", /格式|结构|формат|структура/],
  ["duties", "^when, requirements, safety, contract, gate", /要求|标准|требования/],
  [
    "overview",
    "overview, introduction, ^purpose, ^context$, ^goal$, ^goals$, ^mission, ^about",
    /概述|简介|目标|обзор|введение|назначение/,
  ],
  ["background", "background, how it works, ^understanding", /背景|原理|как это работает/],
]);

const VERBS = new Set(
  `add adjust analyze announce append apply ask assess assign build call capture check choose classify clean close collect commit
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

export const RULE_WORD =
  /\b(?:must|never|always|do not|don.t|should|avoid|prefer|only|^keep|^no)\b|必须|禁止|不要|不得|避免|应该|优先|всегда|никогда|нельзя|долж[ен]|запрещ|избега|^не /;

/** What a text's first words, or a label in it, give away. */
export const openingCue = phraseTable([
  [
    "says who you are",
    `^you are a, ^you are an, ^you are the, ^expert, ^senior, ^master, ^elite, ^a expert, ^a senior, ^a master,
    ^a elite, ^an expert, ^an senior, ^an master, ^an elite`,
    /^你是|^(?:ты|вы) —/,
  ],
  [
    "says what it covers",
    `^this skill, ^this command, ^this document, ^this guide, ^this file, ^this reference, ^this prompt,
    ^the user needs, ^the user wants, ^use this, ^use when, ^load this, ^load by, ^load when, ^loaded this,
    ^loaded by, ^loaded when`,
    /^本技能|^当用户|^этот навык/,
  ],
  ["states a principle", "^core principle", /^核心原则|^главный принцип/],
  ["names a mistake", "^the problem, ^bad, ^wrong, ^incorrect", /^错误示例|^плохо|^неправильно/],
  ["asks to verify", "^verify, ^confirm, ^check, ^test, ^scan", /^验证|^确认|^провер/],
  ["points elsewhere", "^see", /^参见|^详见|^см/],
]);

/** The first column of a table says what its rows are. */
export const columnTopic = phraseTable([
  ["steps", "step, steps, phase, phases, stage, stages", /步骤|阶段|шаг|этап/],
  [
    "documents",
    `page, pages, document, documents, reference, references, resource, resources, skill, skills, agent, agents,
    file, files`,
    /文档|документ/,
  ],
  [
    "commands",
    `flag, flags, option, options, command, commands, tool, tools, action, actions, method, methods, function,
    functions, endpoint, endpoints`,
    /命令|选项|工具|флаг|команда|опция/,
  ],
  ["fields", "field, fields, property, properties, key, keys, parameter, parameters", /字段|参数|поле|параметр/],
  ["problems", "error, errors, problem, problems, symptom, symptoms, issue, issues", /问题|错误|ошибка|проблема/],
  ["mistakes", "mistake, mistakes, excuse, excuses, anti-pattern", /误区|антипаттерн/],
  ["metrics", "metric, metrics", /指标|метрика/],
  ["terms", "term, terms", /术语|термин/],
]);

/** What a file's title says of all its sections. */
export const fileTopic = phraseTable([
  ["mistakes", "antipatterns, anti-patterns, gotchas, pitfalls, mistakes", /反模式|陷阱|антипаттерн/],
  ["template", "template, templates", /模板|шаблон/],
  ["pattern", "patterns, recipes", /模式|паттерн/],
  ["example", "examples", /示例|примеры/],
  ["rules", "rules, guidelines, standard, standards, practices, protocol, policy", /规则|规范|правила/],
]);

import type { Diagnostic } from "@skillpress/model/diagnostic";

/** The diagnosis and the fix, in Chinese, of each rule of `check` that the audit passes on. */
type Wording = Record<string, [message: string, hint: string]>;

/** Raised while a file is read. They count under every platform. */
export const READING_RULES: Wording = {
  "input/invalid-encoding": ["文件不是 UTF-8 编码。", "另存为 UTF-8。"],
  "input/too-large": ["文件超过了 Markdown 的大小上限。", "拆分该文件。"],
  "input/too-deep": ["引用或列表嵌套过深。", "减少嵌套层级。"],
  "input/unreadable": ["无法读取该文件。", "检查文件的读取权限。"],
  "input/byte-order-mark": ["文件以 BOM 开头，部分平台会找不到 frontmatter。", "另存为不带 BOM 的 UTF-8。"],
  "input/utf-16": ["文件是 UTF-16 编码，部分平台会找不到 frontmatter。", "另存为不带 BOM 的 UTF-8。"],
  "input/invalid-suppression": ["这条屏蔽注释无效。", "写明存在的规则名称。"],
  "frontmatter/not-first": ["frontmatter 不在文件开头，平台读不到它。", "让 --- 成为文件的第一行。"],
  "frontmatter/unquoted-value": ["该值未加引号，不是合法的 YAML，严格的平台会跳过此文件。", "给整个值加上引号。"],
  "frontmatter/comment-in-value": ["YAML 把 # 之后的内容当作注释，平台会丢弃它。", "给整个值加上引号。"],
  "frontmatter/duplicate-key": ["同一字段出现了两次。", "删去其中一个。"],
  "skill/name-mismatch": ["name 与文件夹名不一致。", "把两者改成相同的名称。"],
  "skill/file-name-case": ["文件名的大小写不是 SKILL.md。", "改名为 SKILL.md。"],
};

/** They count where a platform is asked for, and is among the rule's targets. */
export const PLATFORM_RULES: Wording = {
  "host/accidental-argument": ["Claude Code 会把这里的 $ 加数字替换为参数。", "若不是参数，请换一种写法。"],
  "host/angle-brackets": ["description 含有尖括号，上传会被拒绝。", "去掉 < 和 >。"],
  "host/bundle-too-large": ["技能的总大小超过了 ClawHub 的上限。", "移除大文件。"],
  "host/cut-by-compaction": ["上下文压缩后，从这里起的内容会丢失。", "把要点前移，细节移入 references/。"],
  "host/ignored-setting": ["平台会忽略该设置，它所要求的限制不会生效。", "改用该平台自己的写法。"],
  "host/inline-command": ["Claude Code 会把 ! 加反引号的内容当作命令执行。", "若不想执行，请把 ! 与反引号分开。"],
  "host/invalid-value": ["平台不接受该字段的值。", "改为平台支持的类型或取值。"],
  "host/invalid-version": ["ClawHub 要求 version 为语义化版本号。", "写成 version: 1.0.0 的形式。"],
  "host/listing-entry-too-long": ["description 与 when_to_use 合计过长，会被截断。", "缩短它们，把要点放在前面。"],
  "host/missing-license": ["技能没有声明许可证。", "在 frontmatter 中加上 license。"],
  "host/rejected-file": ["技能中含有平台不接受的文件，上传会被拒绝。", "把该文件移出技能的文件夹。"],
  "host/rejected-key": ["平台不接受该字段，上传会被拒绝。", "删去它，或移到 metadata 之下。"],
  "host/reserved-name": ["name 含有保留词，上传会被拒绝。", "换一个不含 claude 和 anthropic 的名称。"],
  "host/skill-truncated": ["Codex 会截断文件，从这里起的内容会丢失。", "把要点前移，细节移入 references/。"],
  "host/slug-mismatch": ["slug 与 name 不一致。", "改成相同的值，或删去 slug。"],
  "host/unknown-openclaw-key": ["ClawHub 不识别 metadata.openclaw 下的该字段。", "检查拼写，或删去它。"],
  "host/wrong-license": ["ClawHub 只接受 MIT-0 许可证。", "若可以如此授权，请写 license: MIT-0。"],
  "skill/compatibility-too-long": ["compatibility 超过了长度上限。", "缩短它，细节写入正文。"],
  "skill/description-too-long": [
    "description 超过了长度上限，平台会拒绝加载。",
    "只保留用途、使用时机和不适用的场景。",
  ],
  "skill/invalid-metadata": ["metadata 下的值必须是字符串。", "改写为带引号的字符串。"],
  "skill/invalid-name": ["name 不合规范，平台会拒绝加载。", "只用小写字母、数字和单个连字符。"],
  "skill/invalid-value": ["该字段的值类型不对。", "改为规范要求的类型。"],
  "skill/misspelt-key": ["字段名拼写有误，平台会忽略它。", "按平台的写法拼写。"],
};

/** Keeps the names and values that the English quotes, and the English itself as `detail`. */
export function inChinese(found: Diagnostic): Diagnostic & { detail?: string } {
  const wording = READING_RULES[found.rule] ?? PLATFORM_RULES[found.rule];
  if (!wording) return found;
  const quoted = [...found.message.matchAll(/"([^"]+)"/g)].map(([, text]) => `“${text}”`);
  const message = quoted.length > 0 ? `${wording[0]}涉及：${quoted.join("、")}。` : wording[0];
  return { ...found, message, hint: wording[1], detail: `${found.message} ${found.hint ?? ""}`.trim() };
}

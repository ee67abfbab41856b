const ENGLISH = `a about after again all also am an and any are as at be because been before being both but by can could
did do does doing each for from had has have having he her here him his how i if in into is it its just ll me more most
my no nor not of off on once only or other our out over own please re s same she should so some such t than that the
their them then there these they this those through to too until up us ve very was we were what when where which while
who whom why will with would you your`;

const RUSSIAN = `а бы был была были было быть в вам вас во вот все вы да для до его ее если есть же за и из или им их к
как ко когда ли мне мы на над не нет но о об он она они от по под при с со так то у уже что чтобы это этот я`;

const CHINESE = "的 了 和 是 在 我 你 请 把 吗 呢 帮我 一下 一个 这个 如何 怎么 什么";

/** Words that say nothing about a subject. A query of only these matches nothing. */
export const STOP_WORDS: ReadonlySet<string> = new Set(`${ENGLISH} ${RUSSIAN} ${CHINESE}`.split(/\s+/));

export function append<Key, Value>(lists: Map<Key, Value[]>, key: Key, value: Value): void {
  const list = lists.get(key);
  if (list) list.push(value);
  else lists.set(key, [value]);
}

/** Groups in order of first appearance. `Map.groupBy` needs Node 21. */
export function groupBy<Key, Value>(values: Iterable<Value>, keyOf: (value: Value) => Key): Map<Key, Value[]> {
  const groups = new Map<Key, Value[]>();
  for (const value of values) append(groups, keyOf(value), value);
  return groups;
}

/** Keeps the first value of each key. */
export function uniqueBy<Value>(values: Iterable<Value>, keyOf: (value: Value) => unknown): Value[] {
  return [...groupBy(values, keyOf).values()].map((group) => group[0] as Value);
}

export function sum<Value>(values: Iterable<Value>, amountOf: (value: Value) => number): number {
  const list: Value[] = Array.isArray(values) ? values : [...values];
  let total = 0;
  for (let index = 0; index < list.length; index++) total += amountOf(list[index] as Value);
  return total;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** A function that works out its result only once for each key. */
export function once<Key, Value>(
  compute: (key: Key) => Value,
  known: Pick<Map<Key, Value>, "has" | "get"> & { set(key: Key, value: Value): unknown } = new Map(),
): (key: Key) => Value {
  return (key) => {
    if (!known.has(key)) known.set(key, compute(key));
    return known.get(key) as Value;
  };
}

/** As `once`, for a function that outlives its keys: each result is freed with its object. */
export function oncePerObject<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  return once(compute, new WeakMap());
}

/** A value that is worked out when it is first needed. */
export function lazy<Value>(compute: () => Value): () => Value {
  return once<void, Value>(compute);
}

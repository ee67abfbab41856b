let isKept = false;

/** For a process that builds again and again. One that builds once would only pay for the memory. */
export function keepMemos(): void {
  isKept = true;
}

export function areMemosKept(): boolean {
  return isKept;
}

/**
 * What an earlier build made of an object. A watch session passes the same objects again for whatever an edit has not
 * touched, and nothing changes one.
 */
export class Memo<Key extends object, Value> {
  readonly #values = new WeakMap<Key, Value>();

  get(key: Key): Value | undefined {
    return isKept ? this.#values.get(key) : undefined;
  }

  set(key: Key, value: Value): Value {
    if (isKept) this.#values.set(key, value);
    return value;
  }
}

export function remembering<Key extends object, Value>(make: (key: Key) => Value): (key: Key) => Value {
  const memo = new Memo<Key, Value>();
  return (key) => memo.get(key) ?? memo.set(key, make(key));
}

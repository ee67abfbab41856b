export interface Memo<Key extends object, Value> {
  get(key: Key): Value | undefined;
  /** Returns the value. */
  set(key: Key, value: Value): Value;
}

/**
 * What earlier builds made of an object. A watch session passes the same objects again for whatever an edit has not
 * touched, and nothing changes one.
 */
export class Memos {
  readonly #byOwner = new Map<object, WeakMap<object, unknown>>();

  /** A process that builds once would only pay for the memory, so by default nothing is kept. */
  constructor(readonly areKept = false) {}

  /** `owner` is the function whose results these are. */
  of<Key extends object, Value>(owner: object): Memo<Key, Value> {
    if (this.areKept && !this.#byOwner.has(owner)) this.#byOwner.set(owner, new WeakMap());
    const values = this.#byOwner.get(owner) as WeakMap<Key, Value> | undefined;
    return {
      get: (key) => values?.get(key),
      set(key, value) {
        values?.set(key, value);
        return value;
      },
    };
  }
}

/** An editor's save, or a checkout, is many events. They are taken together once there is this much quiet. */
const QUIET_MS = 5;
/** A file that is written to all the time must not hold back every build. */
const LONGEST_DELAY_MS = 500;

/** Gathers the paths that events name, including those that come while a build is under way. */
export class EventQueue {
  #paths = new Set<string>();
  #wake: (() => void) | undefined;

  constructor(private readonly signal: AbortSignal) {
    signal.addEventListener("abort", () => this.#wake?.(), { once: true });
  }

  get isEmpty(): boolean {
    return this.#paths.size === 0;
  }

  add(path: string): void {
    this.#paths.add(path);
    this.#wake?.();
  }

  /** The paths of the next burst of events. Empty if there is none in time. */
  async next(patienceMs: number): Promise<Set<string>> {
    if (this.#paths.size === 0 && !(await this.#isWokenWithin(patienceMs))) return new Set();
    const deadline = performance.now() + LONGEST_DELAY_MS;
    while ((await this.#isWokenWithin(QUIET_MS)) && performance.now() < deadline);
    const paths = this.#paths;
    this.#paths = new Set();
    return paths;
  }

  #isWokenWithin(ms: number): Promise<boolean> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.signal.aborted ? 0 : ms, false);
      this.#wake = () => {
        clearTimeout(timer);
        resolve(true);
      };
    });
  }
}

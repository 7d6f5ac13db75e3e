import { HttpError } from "../http-error";

/** An upload waits this long for a slot, behind at most this many others, before it is told to come back. */
const MAX_WAIT_MS = 15_000;
const MAX_WAITING = 64;
const RETRY_AFTER_SECONDS = 5;

export const busy = (): HttpError =>
  new HttpError(503, "busy", "The server is busy with other uploads. Try again in a few seconds.", RETRY_AFTER_SECONDS);

/** Bounds how many analyses run at once, and with that the memory that uploads can take. */
export class Slots {
  private readonly waiting = new Set<() => void>();

  constructor(
    private free: number,
    private readonly maxWaitMs: number = MAX_WAIT_MS,
  ) {}

  /** Whether a slot was had. If so, it must be released. */
  acquire(): Promise<boolean> {
    if (this.free > 0) return Promise.resolve(this.free-- > 0);
    if (this.waiting.size >= MAX_WAITING) return Promise.resolve(false);
    return new Promise((resolve) => {
      const finish = (granted: boolean): void => {
        clearTimeout(timer);
        this.waiting.delete(grant);
        resolve(granted);
      };
      const grant = (): void => finish(true);
      const timer = setTimeout(() => finish(false), this.maxWaitMs);
      this.waiting.add(grant);
    });
  }

  release(): void {
    const [next] = this.waiting;
    if (next) next();
    else this.free++;
  }
}

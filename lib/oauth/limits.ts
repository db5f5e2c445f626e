import { LRUCache } from "lru-cache";
import type { Incoming } from "@/lib/infra/inbound/exchange";
import { networkOf, siteOf } from "@/lib/infra/outbound/address-guard";
import type { Dependencies } from "./dependencies";

const MINUTE_MS = 60_000;
/** A hosted client's users share its addresses. */
const LIMIT_PER_ADDRESS = 300;
const LIMIT_IN_ALL = 1500;
const RESERVED_PER_SITE = 20;
const FAILURES_A_MINUTE = 60;

/** Counts go by digest, so that Redis learns no address. */
type Counting = Pick<Dependencies, "coordination" | "digest">;

/**
 * For requests that store a row for a stranger. It answers with the seconds to wait, or 0. Once a
 * flood has used up the limit for all, every site still has a few of its own, so others get in.
 */
export function limitStrangers(
  { coordination, digest }: Counting,
  name: string,
  minutes: number,
): (request: Incoming) => Promise<number> {
  const windowMs = minutes * MINUTE_MS;
  const each = coordination.rateLimiter(`${name} from one address`, LIMIT_PER_ADDRESS, windowMs);
  const all = coordination.rateLimiter(name, LIMIT_IN_ALL, windowMs);
  const reserve = coordination.rateLimiter(`${name} in a flood`, RESERVED_PER_SITE, windowMs);

  return async ({ address }) => {
    // What one address is refused does not count towards the limit for all.
    const wait = await each.consume(digest(keyOf(address)));
    if (wait > 0) return wait;
    const waitForAll = await all.consume("");
    if (waitForAll === 0) return 0;
    return Math.min(waitForAll, await reserve.consume(digest(address ? siteOf(address) : "")));
  };
}

/** Counts only the requests that fail, so that a busy client never meets it. */
export class FailureLimit {
  private readonly failures;
  /** Each process learns that a network is over the limit from the next failure that it sees. */
  private readonly barred = new LRUCache<string, true>({
    maxSize: 10_000,
    sizeCalculation: () => 1,
    ttl: MINUTE_MS,
  });

  constructor(private readonly deps: Counting) {
    this.failures = deps.coordination.rateLimiter("OAuth failures", FAILURES_A_MINUTE, MINUTE_MS);
  }

  secondsToWait({ address }: Incoming): number {
    return Math.ceil(Math.max(this.barred.getRemainingTTL(keyOf(address)), 0) / 1000);
  }

  async count({ address }: Incoming): Promise<void> {
    const wait = await this.failures.consume(this.deps.digest(keyOf(address)));
    if (wait > 0) this.barred.set(keyOf(address), true, { ttl: wait * 1000 });
  }
}

function keyOf(address: string | undefined): string {
  return address ? networkOf(address) : "";
}

import type { Coordination } from "@/lib/infra/coordination/coordination";
import type { RateLimiter } from "@/lib/infra/coordination/rate-limiter";
import type { Digest } from "@/lib/infra/digest";
import { PatchbayError } from "@/lib/infra/errors";
import { networkOf } from "@/lib/infra/outbound/address-guard";

const WINDOW_MS = 5 * 60_000;
const FROM_ONE_PLACE = 10;
const FROM_ALL_STRANGERS = 50;

/** Limits guesses at a password, without letting the guesser lock its owner out. */
export class PasswordAttempts {
  private readonly fromOnePlace: RateLimiter;
  private readonly fromAllStrangers: RateLimiter;

  /** Counts go by digest, so that Redis learns no email, address or cookie. */
  constructor(
    coordination: Pick<Coordination, "rateLimiter">,
    private readonly digest: Digest,
  ) {
    this.fromOnePlace = coordination.rateLimiter("sign-ins", FROM_ONE_PLACE, WINDOW_MS);
    this.fromAllStrangers = coordination.rateLimiter(
      "sign-ins by strangers",
      FROM_ALL_STRANGERS,
      WINDOW_MS,
    );
  }

  /** For someone who has proved themselves before. Nobody else can use up their attempts. */
  async byKnown(who: string, check: () => Promise<boolean>): Promise<boolean> {
    const key = this.digest(who);
    // Counted before the check, so that guesses sent at once cannot outrun the limit.
    refuseFor(await this.fromOnePlace.consume(key));
    const isRight = await check();
    if (isRight) await this.fromOnePlace.reset(key);
    return isRight;
  }

  /** What one network is refused does not count towards the limit for all. */
  byStranger(
    account: string,
    address: string | undefined,
    check: () => Promise<boolean>,
  ): Promise<boolean> {
    const key = this.digest(account);
    return this.byKnown(`network:${address ? networkOf(address) : ""}:${account}`, async () => {
      refuseFor(await this.fromAllStrangers.consume(key));
      const isRight = await check();
      if (isRight) await this.fromAllStrangers.reset(key);
      return isRight;
    });
  }
}

function refuseFor(wait: number): void {
  if (wait === 0) return;
  const message = `Too many attempts. Try again in ${Math.ceil(wait / 60)} min.`;
  throw new PatchbayError("rate_limited", message, wait);
}

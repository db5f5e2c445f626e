import { canRefresh, msUntilExpiry } from "@/lib/credentials/oauth/tokens";
import { NO_SECRETS, type Scrubber } from "@/lib/credentials/scrubber";
import type { Credential } from "@/lib/infra/database/database";
import { isOutage, PatchbayError } from "@/lib/infra/errors";
import type { JsonObject } from "@/lib/infra/json";
import { forRequestOf } from "@/lib/infra/telemetry/scope";
import type { OpenCredential } from "@/lib/nodes/call-context";
import { type CredentialType, sortValues } from "@/lib/nodes/credential-type";
import type { OAuthVendor } from "@/lib/nodes/oauth2-credential";
import { callerLeft } from "./admit";
import type { Call, CallServices } from "./call";

/** A token is refreshed once it has less than this left. */
export const REFRESH_MARGIN_MS = 60_000;
/** How long a call waits for a refresh that it could do without. */
const PATIENCE_MS = 3000;

/** By a credential's data. Working out each encoded form of its secrets costs as much as parsing. */
const scrubbers = new WeakMap<JsonObject, Scrubber>();

/** The call's scrubber learns the credential's secrets, and forgets none. */
export function learnSecrets(call: Call, { type, data }: OpenCredential): void {
  const isFirst = call.scrubber === NO_SECRETS;
  const known = isFirst && scrubbers.get(data);
  if (known) {
    call.scrubber = known;
    return;
  }
  const { secrets, names } = sortValues(type, data);
  call.scrubber = call.scrubber.with(secrets, names);
  if (isFirst) scrubbers.set(data, call.scrubber);
}

/** Makes the row the call's credential. */
export function adopt(
  { credentials }: CallServices,
  call: Call,
  type: CredentialType,
  row: Credential,
): OpenCredential {
  call.account = row;
  call.credential = { id: row.id, type, data: credentials.open(row) };
  learnSecrets(call, call.credential);
  return call.credential;
}

/** For a token that is near its end or past it. It returns only if the call has a live one. */
export async function refreshExpiring(
  services: CallServices,
  call: Call,
  row: Credential,
  { type, data }: OpenCredential,
): Promise<void> {
  let current = { row, data };
  if (type.oauth && canRefresh(row, data)) {
    const { vendor } = type.oauth;
    const refresh = forRequestOf(call, () => services.refresher.refresh(row, vendor));
    const timeLeft = call.deadline - performance.now();
    const patience = Math.min(PATIENCE_MS, timeLeft / 2, msUntilExpiry(data) / 2);
    try {
      const fresh = await waitFor(call, vendor, refresh, patience > 0 ? patience : timeLeft);
      current = { row: fresh, data: adopt(services, call, type, fresh).data };
    } catch (error) {
      const canGoOn =
        isOutage(error) || (error instanceof PatchbayError && error.code !== "credential_required");
      if (!canGoOn || msUntilExpiry(data) <= 0) throw error;
    }
  }
  if (msUntilExpiry(current.data) > 0) return;

  const lack = current.data.accessToken
    ? `The token of "${row.name}" has expired.`
    : `"${row.name}" has no token.`;
  const advice = current.row.refreshRefusal ?? "A person must reconnect it, or paste a new one.";
  throw new PatchbayError("reconnect_required", `${lack} ${advice}`);
}

/** For a token that the vendor turned down. Answers with its successor, if there can be one. */
export async function refreshRefused(
  services: CallServices,
  call: Call,
  refused: OpenCredential,
): Promise<OpenCredential | undefined> {
  // Another request of this call was turned down first.
  if (call.credential !== refused) return call.credential;
  const { type, data } = refused;
  if (!type.oauth || !call.account || !canRefresh(call.account, data)) return undefined;

  const { account } = call;
  const { vendor } = type.oauth;
  const row = await forRequestOf(call, () => services.refresher.refresh(account, vendor));
  const successor = adopt(services, call, type, row);
  if (row.refreshRefusal) throw new PatchbayError("reconnect_required", row.refreshRefusal);
  return successor;
}

/** Only the waiting ends when the time is up or the caller leaves. The refresh runs on. */
function waitFor(
  { signal }: Call,
  vendor: OAuthVendor,
  refresh: Promise<Credential>,
  waitMs: number,
): Promise<Credential> {
  const message = `${vendor.name} did not refresh the token in time. Try again shortly.`;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new PatchbayError("timeout", message)), waitMs);
    const leave = (): void => reject(callerLeft(signal));
    signal.addEventListener("abort", leave);
    refresh.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal.removeEventListener("abort", leave);
    });
  });
}

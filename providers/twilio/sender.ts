import { Page, pickNamedOrOnly, readAllPages, type VendorApi } from "@/lib/nodes";
import { dialled, readPhoneNumber } from "@/providers/_phone/number";
import { cursorAfter, type Paged, positionOf } from "./paging";

const MESSAGING_SERVICE = /^MG[0-9a-fA-F]{32}$/;
export const SHORT_CODE = /^\d{3,6}$/;

interface OwnNumber {
  phone_number: string;
  friendly_name?: string | null;
  capabilities?: { sms?: boolean } | null;
}

/** The field of a new message that says whom it is from. */
export async function findSender(
  api: VendorApi,
  typed: string | undefined,
): Promise<{ From: string } | { MessagingServiceSid: string }> {
  if (typed && MESSAGING_SERVICE.test(typed)) return { MessagingServiceSid: typed };
  if (typed && SHORT_CODE.test(typed)) return { From: typed };
  if (typed && dialled(typed).startsWith("+")) return { From: readPhoneNumber(typed) };

  const { phone_number: From } = pickNamedOrOnly(await smsNumbers(api), typed, {
    kind: "SMS number of this account",
    field: "from",
    none: 'This account has no number that can send SMS. A person must buy one in the Twilio Console, or give a Messaging Service SID as "from".',
    idOf: (own) => own.phone_number,
    namesOf: (own) => [own.phone_number, own.friendly_name],
  });
  return { From };
}

async function smsNumbers(api: VendorApi): Promise<OwnNumber[]> {
  const numbers = await readAllPages(async (cursor) => {
    const reply = await api.get<Paged & { incoming_phone_numbers?: OwnNumber[] }>(
      "IncomingPhoneNumbers.json",
      { PageSize: 1000, ...positionOf(cursor) },
    );
    return new Page(reply.incoming_phone_numbers ?? [], cursorAfter(reply));
  });
  return numbers.filter(({ capabilities }) => capabilities?.sms);
}

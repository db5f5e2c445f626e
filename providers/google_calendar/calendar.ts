import {
  identifier,
  isEmailAddress,
  Page,
  pickByName,
  readAllPages,
  Type,
  type VendorApi,
  zoneName,
} from "@/lib/nodes";

const MAX_PAGE_SIZE = 250;

export interface Calendar {
  id: string;
  summary?: string;
  /** The name that this account gave it. */
  summaryOverride?: string;
  timeZone?: string;
  accessRole?: string;
  primary?: boolean;
}

export const calendarField = identifier({
  title: "Calendar",
  description: "Its name or ID, a colleague's email address, or primary for the account's own.",
  default: "primary",
});

export const timeZoneField = Type.Optional(
  identifier({
    title: "Time zone",
    description:
      "An IANA name, such as Europe/Berlin, for times without an offset and for the result. By default the calendar's.",
  }),
);

export function fetchCalendars(api: VendorApi): Promise<Calendar[]> {
  return readAllPages(async (pageToken) => {
    const page = await api.get<{ items?: Calendar[]; nextPageToken?: string }>(
      "users/me/calendarList",
      { maxResults: MAX_PAGE_SIZE, showHidden: true, pageToken },
    );
    return new Page(page.items ?? [], page.nextPageToken);
  });
}

export function pickCalendar(calendars: Calendar[], typed: string): Calendar {
  const own = calendars.find(({ primary }) => primary);
  if (typed.toLowerCase() === "primary") return own ?? { id: "primary" };
  // A calendar can be shared with the account without being on its list.
  if (isEmailAddress(typed)) {
    const listed = calendars.find(({ id }) => id.toLowerCase() === typed.toLowerCase());
    return listed ?? { id: typed, timeZone: own?.timeZone };
  }
  return pickByName(calendars, typed, {
    kind: "calendar",
    idOf: ({ id }) => id,
    namesOf: ({ summary, summaryOverride }) => [summaryOverride ?? summary, summary],
  });
}

export function zoneOf(calendar: Calendar, chosen: string | undefined): string {
  return chosen ? zoneName(chosen) : (calendar.timeZone ?? "UTC");
}

export interface OpenCalendar {
  calendarId: string;
  /** The zone that this call reads and shows times in. */
  timeZone: string;
}

export async function openCalendar(
  api: VendorApi,
  input: { calendarId: string; timeZone?: string },
): Promise<OpenCalendar> {
  const calendar = pickCalendar(await fetchCalendars(api), input.calendarId);
  return { calendarId: calendar.id, timeZone: zoneOf(calendar, input.timeZone) };
}

import { describe, expect, test } from "vitest";
import { startProvider } from "@/testing/provider";

const { call, testCredential, vendor } = await startProvider("google_calendar", {
  origins: ["https://www.googleapis.com"],
  credential: { accessToken: "ya29.planted0123456789" },
});

const BERLIN = "Europe/Berlin";
const NEW_YORK = "America/New_York";
const OWN = {
  id: "owner@example.com",
  summary: "owner@example.com",
  primary: true,
  timeZone: BERLIN,
  accessRole: "owner",
};
const TEAM = { id: "en#team@group.example.com", summary: "Équipe", timeZone: NEW_YORK };
const CALENDARS = { json: { items: [OWN, TEAM] } };
const GUEST = { email: "lead@example.com", responseStatus: "accepted" };

const timed = (start: string, end: string, timeZone = BERLIN, more = {}) => ({
  start: { dateTime: start, timeZone, ...more },
  end: { dateTime: end, timeZone, ...more },
});
const allDay = (start: string, end: string, more = {}) => ({
  start: { date: start, ...more },
  end: { date: end, ...more },
});
const MEETING = {
  id: "e1",
  etag: '"5"',
  summary: "Review",
  attendees: [GUEST],
  ...timed("2027-03-01T09:00:00+01:00", "2027-03-01T09:45:00+01:00"),
};
const TRIP = { id: "e2", ...allDay("2027-03-01", "2027-03-04") };
const OCCURRENCE = { ...MEETING, id: "e1_20270301T080000Z", recurringEventId: "e1" };

const run = (action: string, input = {}) => call(`google_calendar_${action}`, input);
const last = () => vendor.requests.at(-1);
const writes = () => vendor.requests.filter(({ method }) => method !== "GET");

test("an occurrence is found from names alone, and its series is deleted", async () => {
  vendor.answer({ json: { items: [OWN], nextPageToken: "more" } }, { json: { items: [TEAM] } });
  const { items: calendars } = await run("list_calendars");
  expect(calendars[1]).toEqual({
    calendarId: TEAM.id,
    name: "Équipe",
    timeZone: NEW_YORK,
    primary: false,
  });
  expect(last().query.pageToken).toBe("more");

  vendor.answer(CALENDARS, { json: { items: [OCCURRENCE] } });
  const [event] = (await run("list_events", { calendarId: "equipe", query: "Review" })).items;
  expect(event).toMatchObject({
    start: "2027-03-01T03:00:00-05:00",
    guests: [{ email: GUEST.email, response: "accepted" }],
  });

  vendor.answer(CALENDARS, { status: 204 });
  expect(
    (await run("delete_event", { calendarId: event.calendarId, eventId: event.seriesId })).items,
  ).toEqual([{ calendarId: TEAM.id, eventId: "e1" }]);
  expect(last()).toMatchObject({
    method: "DELETE",
    path: "/calendar/v3/calendars/en%23team%40group.example.com/events/e1",
    query: { sendUpdates: "none" },
  });
});

test("a list covers whole days in the calendar's zone, and names an event's last day", async () => {
  vendor.answer(CALENDARS, { json: { items: [TRIP], nextPageToken: "next" } });
  expect(
    await run("list_events", { from: "2027-03-28", to: "2027-03-28", cursor: "this" }),
  ).toEqual({
    items: [
      { calendarId: OWN.id, eventId: "e2", start: "2027-03-01", end: "2027-03-03", allDay: true },
    ],
    nextCursor: "next",
  });
  expect(last().query).toMatchObject({
    timeMin: "2027-03-28T00:00:00+01:00",
    timeMax: "2027-03-29T00:00:00+02:00",
    singleEvents: "true",
    pageToken: "this",
  });
});

describe("creating", () => {
  const create = (input = {}) => {
    vendor.answer(CALENDARS, { json: MEETING });
    return run("create_event", { title: "Größe", start: "2027-07-01", ...input });
  };
  const DAY = allDay("2027-07-01", "2027-07-02");

  test.each([
    [{ start: "2027-07-01 9:00" }, timed("2027-07-01T09:00:00+02:00", "2027-07-01T10:00:00+02:00")],
    [
      { start: "2027-07-01T07:00:00.000Z", end: "2027-07-01T09:30+02" },
      timed("2027-07-01T09:00:00+02:00", "2027-07-01T09:30:00+02:00"),
    ],
    [
      { start: "2027-07-01T09:00", timeZone: "america/new_york" },
      timed("2027-07-01T09:00:00-04:00", "2027-07-01T10:00:00-04:00", NEW_YORK),
    ],
    [{}, DAY],
    [{ end: "2027-07-31" }, allDay("2027-07-01", "2027-08-01")],
    [{ recurrence: ["FREQ=YEARLY"] }, { ...DAY, recurrence: ["RRULE:FREQ=YEARLY"] }],
    [{ description: "a < b\nR&D" }, { ...DAY, description: "a < b\nR&D" }],
    [{ description: "Use <b>\nhere" }, { ...DAY, description: "Use &#60;b&#62;<br>here" }],
    [
      { description: "<b>Hi</b>", descriptionFormat: "html" },
      { ...DAY, description: "<b>Hi</b>" },
    ],
  ])("%j", async (input, body) => {
    expect((await create(input)).items).toMatchObject([{ eventId: "e1", allDay: false }]);
    expect(last().json).toEqual({ summary: "Größe", ...body });
  });

  test.each([
    [undefined, {}],
    [true, { sendUpdates: "all" }],
  ])("with notifyGuests %s, Google is asked %j", async (notifyGuests, query) => {
    await create({ guests: [` ${GUEST.email}`, "LEAD@example.com"], notifyGuests });
    expect(last().query).toEqual(query);
    expect(last()).toMatchObject({
      json: { attendees: [{ email: GUEST.email }] },
    });
  });

  test.each([
    [{ start: "2027-02-30" }, /real date or time/],
    [{ start: "tomorrow" }, /real date or time/],
    [{ start: "2027-03-28T02:30" }, /does not exist in Europe\/Berlin/],
    [{ end: "2027-07-01T10:00" }, /both be dates/],
    [{ end: "2027-06-30" }, /must not be before/],
    [{ timeZone: "EST" }, /not a known time zone/],
    [{ description: "x".repeat(8193) }, /keeps only 8192/],
  ])("bad input creates nothing: %#", async (input, error) => {
    expect((await create(input)).error).toMatch(error);
    expect(writes()).toEqual([]);
  });
});

describe("updating", () => {
  const update = (event, input) => {
    vendor.answer(CALENDARS, { json: event });
    return run("update_event", { eventId: event.id, ...input });
  };
  const ABROAD = { ...MEETING, ...timed(MEETING.start.dateTime, MEETING.end.dateTime, NEW_YORK) };

  test.each([
    ["a field is cleared alone", MEETING, { clear: ["location"] }, { location: "" }],
    [
      "blanks erase nothing",
      MEETING,
      { title: "New", location: "", description: " ", recurrence: [] },
      { summary: "New" },
    ],
    ["a series stops repeating", MEETING, { clear: ["recurrence"] }, { recurrence: [] }],
    [
      "a moved event keeps its length and zone",
      ABROAD,
      { start: "2027-03-02T14:00" },
      timed("2027-03-02T14:00:00+01:00", "2027-03-02T14:45:00+01:00", NEW_YORK),
    ],
    [
      "a new end keeps the start",
      MEETING,
      { end: "2027-03-01T11:00" },
      timed(MEETING.start.dateTime, "2027-03-01T11:00:00+01:00"),
    ],
    [
      "a moved trip keeps its days",
      TRIP,
      { start: "2027-03-27" },
      allDay("2027-03-27", "2027-03-30"),
    ],
    [
      "an event becomes all-day",
      MEETING,
      { start: "2027-03-01" },
      allDay("2027-03-01", "2027-03-02", { dateTime: null, timeZone: null }),
    ],
    [
      "an all-day event gets a time",
      TRIP,
      { start: "2027-03-01T09:00" },
      timed(MEETING.start.dateTime, "2027-03-01T10:00:00+01:00", BERLIN, { date: null }),
    ],
    [
      "guests keep their answers",
      MEETING,
      { addGuests: ["new@example.com", GUEST.email] },
      { attendees: [GUEST, { email: "new@example.com" }] },
    ],
    ["a guest is removed", MEETING, { removeGuests: ["Lead@example.com"] }, { attendees: [] }],
  ])("%s", async (_name, event, input, patch) => {
    expect((await update(event, input)).items).toMatchObject([{ eventId: event.id }]);
    expect(last()).toMatchObject({ method: "PATCH", query: { sendUpdates: "none" } });
    expect(last().json).toEqual(patch);
    expect(last().headers["if-match"]).toBe(event.etag);
  });

  test.each([
    [OCCURRENCE, { recurrence: ["RRULE:FREQ=DAILY"] }, /give its seriesId/],
    [{ ...MEETING, status: "cancelled" }, { title: "New" }, /has been deleted/],
    [MEETING, { removeGuests: ["other@example.com"] }, /not a guest/],
    [MEETING, {}, /at least one thing/],
  ])("a change that cannot work is refused: %#", async (event, input, error) => {
    expect((await update(event, input)).error).toMatch(error);
    expect(writes()).toEqual([]);
  });
});

describe("free time", () => {
  const search = { calendars: ["primary", GUEST.email], from: "2027-03-26", to: "2027-03-29" };
  const busy = (start: string, end: string) => ({
    busy: [{ start: `2027-03-26T${start}:00Z`, end: `2027-03-26T${end}:00Z` }],
  });

  test("it keeps to working hours across a weekend and a change of the clocks", async () => {
    vendor.answer(CALENDARS, {
      json: {
        calendars: { [OWN.id]: busy("10:00", "14:00"), [GUEST.email]: busy("08:15", "11:00") },
      },
    });
    expect((await run("find_free_time", search)).items).toEqual([
      { start: "2027-03-26T15:00:00+01:00", end: "2027-03-26T17:00:00+01:00", minutes: 120 },
      { start: "2027-03-29T09:00:00+02:00", end: "2027-03-29T17:00:00+02:00", minutes: 480 },
    ]);
    expect(last().json).toEqual({
      timeMin: "2027-03-25T23:00:00.000Z",
      timeMax: "2027-03-29T22:00:00.000Z",
      items: [{ id: OWN.id }, { id: GUEST.email }],
    });
  });

  test("a calendar that cannot be read does not count as free", async () => {
    vendor.answer(CALENDARS, {
      json: {
        calendars: {
          [GUEST.email]: { busy: [], errors: [{ domain: "global", reason: "notFound" }] },
        },
      },
    });
    expect((await run("find_free_time", search)).error).toMatch(/lead@example.com \(notFound\)/);
  });
});

test("Google's refusal says what to do", async () => {
  vendor.answer(CALENDARS, {
    status: 404,
    json: { error: { code: 404, message: "Not Found", errors: [{ reason: "notFound" }] } },
  });
  expect((await run("delete_event", { eventId: "a/../b" })).error).toMatch(
    /^upstream_error: .*google_calendar_list_events/,
  );
  expect(last().path).toMatch(/events\/a%2F\.\.%2Fb$/);
});

test("the credential's test names the account", async () => {
  vendor.answer({ json: OWN });
  expect(await testCredential()).toMatchObject({ account: OWN.id });
});

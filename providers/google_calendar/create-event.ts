import { Type } from "@/lib/nodes";
import { calendarField, openCalendar, timeZoneField } from "./calendar";
import { detailFields, encodeDetails, startField, titleField } from "./details";
import { type CalendarEvent, describeEvent, eventOutput, eventsPath } from "./event";
import { addressItem, changeGuests, notification, notifyField } from "./guests";
import { googleCalendar } from "./provider";
import { scheduleOf } from "./schedule";

export const createEvent = googleCalendar.node({
  id: "create_event",
  title: "Create event",
  description:
    "Add a timed, all-day or repeating event to a Google calendar. Invitations are emailed only with notifyGuests.",
  hints: { readOnly: false, destructive: false, idempotent: false },
  input: Type.Object({
    calendarId: calendarField,
    title: titleField,
    start: startField,
    ...detailFields,
    timeZone: timeZoneField,
    guests: Type.Array(addressItem, {
      title: "Guests",
      description: "Their email addresses.",
      default: [],
    }),
    notifyGuests: notifyField,
  }),
  content: ["title", "description"],
  output: eventOutput,
  async run({ input, api }) {
    const calendar = await openCalendar(api, input);
    const event = {
      ...encodeDetails(input),
      ...scheduleOf(input, calendar.timeZone),
      attendees: changeGuests([], input.guests),
    };
    // Google warns that an event which is created with "none" can be lost. Its default emails nobody.
    const query = input.notifyGuests ? notification(input) : undefined;
    return describeEvent(
      calendar,
      await api.post<CalendarEvent>(eventsPath(calendar), event, { query }),
    );
  },
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { startProvider } from "@/testing/provider";
import { messagesIn, statusesIn } from "./event";
import { fillIn } from "./parameters";

const TOKEN = "EAAG-whatsapp-0123456789";
const startNumber = (phoneNumberId) =>
  startProvider("whatsapp", {
    origins: ["https://graph.facebook.com"],
    credential: { apiKey: TOKEN, phoneNumberId, businessAccountId: "2002" },
  });
const { call, vendor, addFile, testCredential } = await startNumber("1001");

const to = "+14155550123";
const SENT = { json: { messaging_product: "whatsapp", messages: [{ id: "wamid.1" }] } };
const UPLOADED = { json: { id: "77" } };
const refusal = (error, status = 400) => ({
  status,
  json: { error: { type: "OAuthException", ...error } },
});
const templates = (...data) => ({ json: { data, paging: { cursors: { after: "end" } } } });
const template = (name, components, more = {}) => ({
  name,
  language: "en_US",
  status: "APPROVED",
  components,
  ...more,
});
const SHIPPED = template("order_shipped", [
  { type: "HEADER", format: "TEXT", text: "Order {{1}}" },
  { type: "BODY", text: "On {{2}}, {{1}} arrives." },
  {
    type: "BUTTONS",
    buttons: [
      { type: "QUICK_REPLY", text: "Thanks" },
      { type: "URL", text: "Track", url: "https://example.com/{{1}}" },
    ],
  },
]);
const INVOICE = template("invoice", [
  { type: "HEADER", format: "DOCUMENT" },
  { type: "BODY", text: "You owe {{amount}}." },
]);
const VALUES = { "header.1": "A-17", 1: "Käse", 2: "Monday", "button2.1": "a17" };
const text = (value) => ({ type: "text", text: value });

test("the credential's test names the sender", async () => {
  vendor.answer({ json: { verified_name: "Shop", display_phone_number: "+1 555-0100" } });
  expect(await testCredential()).toEqual({ account: "Shop, +1 555-0100" });
  expect(vendor.requests).toMatchObject([
    { path: "/v25.0/1001", headers: { authorization: `Bearer ${TOKEN}` } },
  ]);
});

test("people who write under a username are told apart, and can be answered", async () => {
  const ids = ["US.1349aB", "DE.ENT.77"];
  const change = {
    metadata: { phone_number_id: "1001" },
    contacts: ids.map((user_id, index) => ({ user_id, profile: { name: `Customer ${index}` } })),
    messages: ids.map((id) => ({ id, from_user_id: id, timestamp: "1", type: "text" })),
    statuses: [{ id: "wamid.1", status: "read", timestamp: "2", recipient_user_id: ids[0] }],
  };
  const events = [...messagesIn(change), ...statusesIn(change)];
  expect(events.flatMap(({ items }) => items)).toMatchObject([
    { from: ids[0], name: "Customer 0" },
    { from: ids[1], name: "Customer 1" },
    { to: ids[0] },
  ]);

  // From a number of its own, so that the contract checks excuse this request alone.
  const { call, vendor } = await startNumber("1002");
  vendor.answer(SENT);
  const { items } = await call("whatsapp_send_text_message", { to: ids[0], text: "Hi" });
  expect(items).toMatchObject([{ to: ids[0] }]);
  expect(vendor.requests[0].json.recipient).toBe(ids[0]);
  expect(vendor.requests[0].json).not.toHaveProperty("to");
});

describe("send_text_message", () => {
  test("cleans the number, and splits long text with nothing lost", async () => {
    vendor.answer(SENT);
    const long = "Grüße 👋 ".repeat(600);
    const { items } = await call("whatsapp_send_text_message", {
      to: "+1 (415) 555-0123",
      text: long,
    });
    expect(items).toEqual(Array(2).fill({ messageId: "wamid.1", to, status: "accepted" }));
    expect(vendor.requests[0]).toMatchObject({
      path: "/v25.0/1001/messages",
      json: { to, type: "text" },
    });
    expect(vendor.requests.map(({ json }) => json.text.body).join("")).toBe(long);
  });

  test.each([
    [{ to: "415 555 0123", text: "Hi" }, "country code"],
    [{ to, text: " \n" }, "is blank"],
  ])("refuses %j before sending", async (input, problem) => {
    vendor.answer(SENT);
    expect((await call("whatsapp_send_text_message", input)).error).toContain(problem);
    expect(vendor.requests).toEqual([]);
  });

  test.each([
    [
      { code: 131047, message: "Re-engagement message" },
      /^upstream_error: .*24 hours.*whatsapp_send_template/,
    ],
    [{ code: 100, message: "Invalid", error_data: { details: "Bad to" } }, /Invalid\. Bad to\.$/],
    [
      { code: 190, message: `Malformed access token ${TOKEN}` },
      /^credential_invalid: .*\[redacted\]/,
    ],
    [{ code: 131000, message: "Something went wrong" }, /^outcome_unknown: /],
  ])("explains %j, and sends once", async (error, explanation) => {
    vendor.answer(refusal(error));
    expect((await call("whatsapp_send_text_message", { to, text: "Hi" })).error).toMatch(
      explanation,
    );
    expect(vendor.requests).toHaveLength(1);
  });

  test("an odd reply is still a success", async () => {
    vendor.answer({ json: {} });
    const { notice } = await call("whatsapp_send_text_message", { to, text: "Hi" });
    expect(notice).toContain("succeeded");
  });
});

describe("send_media", () => {
  test.each([
    ["Übersicht.pdf", "document", { id: "77", filename: "Übersicht.pdf", caption: "See" }],
    ["photo.png", "image", { id: "77", caption: "See" }],
  ])("uploads %s, and sends it as %s", async (name, type, media) => {
    vendor.answer(UPLOADED, SENT);
    const file = await addFile(name, "bytes");
    const { items } = await call("whatsapp_send_media", { to, file, text: "See" });
    expect(items).toMatchObject([{ messageId: "wamid.1" }]);
    const [upload, message] = vendor.requests;
    expect(upload.parts).toMatchObject([{ text: "whatsapp" }, { filename: name, text: "bytes" }]);
    expect([message.json.type, message.json[type]]).toEqual([type, media]);
  });

  test.each([
    ["song.mp3", 1, "cannot have a caption"],
    ["all.zip", 1, "this tool takes image/jpeg"],
    ["large.png", 6_000_000, "image files may have up to 5 MB"],
  ])("refuses %s before uploading", async (name, size, problem) => {
    vendor.answer(UPLOADED);
    const file = await addFile(name, Buffer.alloc(size));
    expect((await call("whatsapp_send_media", { to, file, text: "See" })).error).toContain(problem);
    expect(vendor.requests).toEqual([]);
  });
});

describe("templates", () => {
  test("one is found, and sent with the parameters that the list shows", async () => {
    vendor.answer(templates(SHIPPED));
    const { items, nextCursor } = await call("whatsapp_list_templates");
    expect(nextCursor).toBeUndefined();
    expect(items).toMatchObject([
      { status: "approved", parameters: ["header.1", "1", "2", "button2.1"] },
    ]);

    vendor.answer(templates(template("order_shipped_old", []), SHIPPED), SENT);
    await call("whatsapp_send_template", { to, template: items[0].template, parameters: VALUES });
    expect(vendor.requests[0]).toMatchObject({
      path: "/v25.0/2002/message_templates",
      query: { name: "order_shipped" },
    });
    expect(vendor.requests[1].json.template).toEqual({
      name: "order_shipped",
      language: { policy: "deterministic", code: "en_US" },
      components: [
        { type: "header", parameters: [text("A-17")] },
        { type: "body", parameters: [text("Käse"), text("Monday")] },
        { type: "button", sub_type: "url", index: "1", parameters: [text("a17")] },
      ],
    });
  });

  test("named parameters, a file in the header and a chosen language", async () => {
    vendor.answer(templates(INVOICE, { ...INVOICE, language: "pt_BR" }), UPLOADED, SENT);
    const { items } = await call("whatsapp_send_template", {
      to,
      template: "Invoice",
      language: "pt-br",
      parameters: { "{{Amount}}": 12 },
      headerFile: await addFile("May.pdf", "bytes"),
    });
    expect(items).toMatchObject([{ messageId: "wamid.1" }]);
    expect(vendor.requests[2].json.template).toMatchObject({
      language: { code: "pt_BR" },
      components: [
        { parameters: [{ type: "document", document: { id: "77", filename: "May.pdf" } }] },
        { parameters: [{ parameter_name: "amount", text: "12" }] },
      ],
    });
  });

  test.each([
    [[], {}, 'No template is called "invoice"'],
    [[{ ...INVOICE, status: "PENDING" }], {}, "is pending"],
    [[INVOICE, { ...INVOICE, language: "de" }], {}, 'Give one as "language": en_US, de'],
    [[INVOICE], { total: "1" }, 'parameters amount: "amount" needs a value; "total" is unknown'],
    [[INVOICE], { amount: "1\n2" }, "no line break"],
    [[INVOICE], { amount: "1" }, 'Give its document as "headerFile"'],
  ])("case %# is refused before sending", async (found, parameters, problem) => {
    vendor.answer(templates(...found));
    const { error } = await call("whatsapp_send_template", { to, template: "invoice", parameters });
    expect(error).toContain(problem);
    expect(vendor.requests).toHaveLength(1);
  });

  test("numbered values go in their numbers' order, however the text places and repeats them", () => {
    const numbers = Array.from({ length: 12 }, (_, at) => at + 1);
    const values = Object.fromEntries(numbers.map((number) => [number, `v${number}`]));
    fc.assert(
      fc.property(fc.shuffledSubarray([...numbers, 3], { minLength: 13 }), (order) => {
        const body = { type: "BODY", text: order.map((number) => `{{${number}}}`).join(" ") };
        const [{ parameters }] = fillIn(template("any", [body]), values);
        expect(parameters).toEqual(Object.values(values).map(text));
      }),
    );
  });
});

import { createHmac } from "node:crypto";
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { loadMasterKey } from "@/lib/credentials/master-key";
import { Vault } from "@/lib/credentials/vault";
import { createLocalRateLimiter } from "@/lib/infra/coordination/rate-limiter";
import { PatchbayError } from "@/lib/infra/errors";
import { newId } from "@/lib/infra/ids";
import { answerWebRequest } from "@/lib/infra/inbound/web-door";
import { RUN_BYTES_A_DAY } from "@/lib/workflows/limits";
import { startAcme } from "@/testing/acme";
import { addTrigger, addWorkflow } from "@/testing/triggers";
import { noteDeliveries } from "./deliveries";
import { createWebhookEndpoint } from "./endpoint";
import { Kinds } from "./kinds";
import { readPayload } from "./payload";

const { url, services, vendor, createTeam } = await startAcme();
const { owner } = await createTeam();
const { database } = services;

async function webhook(settings = {}, workflowId = undefined) {
  const hook = await addTrigger(owner, "webhook", settings, workflowId);
  const send = (body, headers) =>
    hook.post(body, { authorization: `Bearer ${hook.secret}`, ...headers });
  return { ...hook, send };
}

const FORM = "application/x-www-form-urlencoded";
const as = (type) => ({ "content-type": type });

function multipart(value) {
  const form = new FormData();
  form.set("name", value);
  return form;
}

describe("bodies", () => {
  test.each([
    ["an object", '\uFEFF{"a":1}', {}, [{ a: 1 }]],
    ["a list", '[{"a":1},2]', as("application/vnd.api+json"), [{ a: 1 }, { value: 2 }]],
    [
      "a long id",
      '{"id":12345678901234567890,"n":1.5}',
      {},
      [{ id: "12345678901234567890", n: 1.5 }],
    ],
    ["a form", "a=1&b=x+y&a=2", as(FORM), [{ a: ["1", "2"], b: "x y" }]],
    ["JSON that curl calls a form", '{"a":"x+y"}', as(FORM), [{ a: "x+y" }]],
    ["a multipart form", multipart("Grüße"), {}, [{ name: "Grüße" }]],
    ["text", "[warn] disk", as("text/plain"), [{ text: "[warn] disk" }]],
    ["Windows-1252", Buffer.of(0x80), as("text/plain; charset=windows-1252"), [{ text: "€" }]],
    ["Latin-1", Buffer.from("ü", "latin1"), as("text/plain; charset=ISO-8859-1"), [{ text: "ü" }]],
    ["nothing", "", {}, [{}]],
  ])("%s", async (_name, body, headers, items) => {
    const hook = await webhook();
    expect((await hook.send(body, headers)).status).toBe(200);
    expect(await hook.runItems()).toEqual([items]);
  });

  test.each([
    ["broken JSON", '{"a":', 400, "not valid JSON"],
    ["bytes", Buffer.from([0xff, 0xfe]), 400, "not text"],
    ["a file", multipart(new Blob(["a"])), 400, "no files"],
    ["too long a list", JSON.stringify(Array(50_001).fill(0)), 413, "50000 items"],
    ["too much", "x".repeat(4 * 1024 * 1024 + 1), 413, "larger than 4 MiB"],
  ])("%s is refused, and the log says why", async (_name, body, status, reason) => {
    const hook = await webhook();
    expect((await hook.send(body)).status).toBe(status);
    expect(await hook.deliveries()).toMatchObject([
      { outcome: "refused", reason: expect.stringContaining(reason) },
    ]);
  });

  test("any bytes under any label are read, or refused with a reason", () => {
    const types = fc.constantFrom(FORM, "application/json", "multipart/form-data; boundary=a");
    const bodies = fc.oneof(fc.uint8Array(), fc.json().map(Buffer.from));
    return fc.assert(
      fc.asyncProperty(bodies, fc.oneof(types, fc.string()), async (body, type) => {
        await readPayload(body, type).catch((error) => expect(error).toBeInstanceOf(PatchbayError));
      }),
    );
  });

  test("keeping a long id changes nothing else in a document", () =>
    fc.assert(
      fc.asyncProperty(
        fc.string(),
        fc.double({ min: -1e15, max: 1e15, noNaN: true }),
        async (text, n) => {
          const rest = JSON.stringify([`${text}12345678901234567890`, n]);
          const body = Buffer.from(`[-12345678901234567890,${rest}]`);
          const expected = ["-12345678901234567890", JSON.parse(rest)];
          expect(await readPayload(body, "application/json")).toEqual(expected);
        },
      ),
    ));

  test("a body that holds a reference stays that text, and the secret is in no item", async () => {
    const step = { id: "step", node: "acme_write", parameters: { text: "{{trigger.note}}" } };
    const hook = await webhook({}, await addWorkflow(owner, { steps: [step] }));
    vendor.answer({ json: { text: "ok" } });

    await hook.send(JSON.stringify({ note: "{{trigger.secret}}", secret: hook.secret }));

    await expect.poll(() => vendor.requests[0]?.json).toEqual({ text: "{{trigger.secret}}" });
    expect(await hook.runItems()).toEqual([[{ note: "{{trigger.secret}}", secret: "[redacted]" }]]);
  });
});

test.each(["bearer", "signature", "query"])(
  "%s verification takes only its own proof",
  async (way) => {
    const hook = await webhook({ verification: way });
    const digest = (form) => createHmac("sha256", hook.secret).update("{}").digest(form);
    const attempts = [
      ["none", hook.post("{}", {}, "?token=&verification=none")],
      ["bearer", hook.send("{}")],
      ["query", hook.post("{}", {}, `?token=${hook.secret}`)],
      ["signature", hook.post("{}", { "x-signature-256": `sha256=${digest("hex")}` })],
      ["signature", hook.post("{}", { "x-signature-256": digest("base64") })],
    ];
    for (const [proof, answer] of attempts) {
      expect((await answer).status, proof).toBe(proof === way ? 200 : 401);
    }
  },
);

test("only deliveries with one id are repeats", async () => {
  const hook = await webhook();
  for (const key of ["a", "a", "b"]) await hook.send("{}", { "idempotency-key": key });
  await hook.send("{}");
  await hook.send("{}");

  const outcomes = (await hook.deliveries()).reverse().map(({ outcome }) => outcome);
  expect(outcomes).toEqual(["started", "duplicate", "started", "started", "started"]);
  expect(await hook.runItems()).toHaveLength(4);
});

test("a delivery that cannot be stored is not acknowledged, and its repeat runs", async () => {
  const hook = await webhook();
  vi.spyOn(services.runStarter, "start").mockRejectedValueOnce(new Error("The disk is full"));

  expect((await hook.send("{}", { "idempotency-key": "a" })).status).toBe(500);
  expect((await hook.send("{}", { "idempotency-key": "a" })).status).toBe(200);
  expect(await hook.runItems()).toHaveLength(1);
});

test("a trigger that is off refuses, so that a vendor sends it again", async () => {
  const hook = await webhook();
  await owner.rest("POST", `/triggers/${hook.id}/switch`, { enabled: false });
  expect((await hook.send("{}")).status).toBe(403);
  expect(await hook.deliveries()).toMatchObject([{ reason: "The trigger is off." }]);
});

test("only a webhook has a URL, and it takes only a POST", async () => {
  const schedule = await addTrigger(owner, "schedule", { cron: "@yearly" });
  expect((await schedule.post("{}")).status).toBe(404);
  expect((await fetch(`${url}/hooks/${newId()}`, { method: "POST" })).status).toBe(404);
  expect((await fetch((await webhook()).url)).status).toBe(405);
});

describe("floods", () => {
  test("unverified requests leave one note between them, and shut nobody out", async () => {
    const hook = await webhook();
    const writes = vi.spyOn(database.delivery, "upsert");
    await Promise.all(Array.from({ length: 30 }, () => hook.post("{}")));

    expect(writes).toHaveBeenCalledOnce();
    expect(await hook.deliveries()).toMatchObject([
      { outcome: "refused", reason: "The request has no Authorization header." },
    ]);
    expect((await hook.send("{}")).status).toBe(200);
  });

  test("past the rate limit a delivery is refused, and told when to come back", async () => {
    const hook = await webhook();
    const endpoint = createWebhookEndpoint({
      ...services,
      vault: new Vault(await loadMasterKey(database, services.config)),
      kinds: new Kinds([]),
      coordination: { rateLimiter: (_name, _limit, ms) => createLocalRateLimiter(2, ms) },
    });
    const answers = [];
    for (const secret of ["guess", "guess", hook.secret, hook.secret, hook.secret]) {
      const headers = { authorization: `Bearer ${secret}` };
      const request = new Request(hook.url, { method: "POST", headers, body: "{}" });
      answers.push(await answerWebRequest(endpoint, request));
    }
    expect(answers.map(({ status }) => status)).toEqual([401, 401, 200, 200, 429]);
    expect(Number(answers[4].headers.get("retry-after"))).toBeGreaterThan(0);
    expect(await hook.runItems()).toHaveLength(2);
  });

  test("past the day's allowance nothing is stored, until the next day", async () => {
    const hook = await webhook();
    const where = { id: hook.id };
    await hook.send("{}");
    await database.trigger.update({ where, data: { dayBytes: RUN_BYTES_A_DAY - 5000 } });

    const answers = await Promise.all([1, 2, 3].map(() => hook.send("{}")));
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 429, 429]);
    expect(answers.filter(({ headers }) => Number(headers.get("retry-after")) > 0)).toHaveLength(2);

    await database.trigger.update({ where, data: { day: { decrement: 1 } } });
    expect((await hook.send("{}")).status).toBe(200);
  });

  test("the log keeps the last 50 deliveries", async () => {
    const hook = await webhook();
    const notes = Array.from({ length: 60 }, (_, n) => ({ outcome: "ignored", event: `e${n}` }));
    await noteDeliveries(database, hook.id, notes.slice(0, 30));
    await noteDeliveries(database, hook.id, notes.slice(30));
    expect(await hook.deliveries()).toMatchObject(notes.slice(10).reverse());
  });
});

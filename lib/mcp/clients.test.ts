import { describe, expect, test } from "vitest";
import { startAcme } from "@/testing/acme";
import { MODERN } from "@/testing/agent";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";

const { vendor, createTeam, url } = await startAcme();
const { admin } = await createTeam();

const endpoint = `${url}/acme/mcp`;
const headers = { authorization: `Bearer ${admin.key}` };
const older = await OFFICIAL_CLIENTS["1.x"](endpoint, headers);
const pinned = await OFFICIAL_CLIENTS["2.x"](endpoint, headers);

describe.each([
  ["1.x", older],
  [`2.x pinned to ${MODERN}`, pinned],
])("the official client %s", (_name, client) => {
  test("lists tools in order, with only the hints that they state", async () => {
    const { tools } = await client.listTools();
    const names = tools.map(({ name }) => name);
    expect(names).toEqual(names.toSorted());
    const hintsOf = (name: string) => tools[names.indexOf(name)]?.annotations;
    expect(hintsOf("acme_unhinted")).toStrictEqual({ title: "Note" });
    expect(hintsOf("acme_write")).toStrictEqual({
      title: "Note",
      readOnlyHint: false,
      destructiveHint: false,
    });
  });

  test("gets a result as structured content and as the same text", async () => {
    vendor.answer(({ json }) => ({ json }));
    const result = await client.callTool({ name: "acme_write", arguments: { text: "Grüße" } });
    expect(result.structuredContent).toEqual({ items: [{ text: "Grüße" }] });
    expect(result.content).toEqual([{ type: "text", text: '{"items":[{"text":"Grüße"}]}' }]);
  });

  test("gets a failure as text alone", async () => {
    vendor.answer({ status: 400, body: "No." });
    const result = await client.callTool({ name: "acme_write" });
    expect(result).toMatchObject({
      isError: true,
      content: [{ text: "upstream_error: Acme answered 400: No." }],
    });
    expect(result).not.toHaveProperty("structuredContent");
  });

  test("gets a protocol error for an unknown tool", async () => {
    await expect(client.callTool({ name: "acme_absent" })).rejects.toMatchObject({ code: -32602 });
  });
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { personAsCaller } from "@/lib/access/caller";
import { decide, findBreach } from "@/lib/access/tool-policy";
import { Catalog } from "@/lib/catalog/catalog";
import { builtInNodes } from "@/providers";
import { checkPolicy } from "./check-policy";
import { EFFECTS } from "./effects";
import { whyUnsafe } from "./linear-pattern";
import { limitsOfPolicies } from "./policy";

const catalog = new Catalog(builtInNodes);
const person = personAsCaller({ organizationId: "o", userId: "u", role: "editor", email: "" });
const holding = (...documents) => ({
  ...person,
  ...limitsOfPolicies(documents.map((document) => checkPolicy(document, catalog))),
});
const onChannel = (schema, more = {}) => ({
  arguments: [{ provider: "slack", field: "channel", schema, ...more }],
});

test.each([
  [{ otherwise: "deny" }, "slack_send_message", "deny"],
  [{ otherwise: "deny", providers: { " Slack": "ask" } }, "slack_send_message", "ask"],
  [
    { providers: { slack: "deny" }, tools: { SLACK_FIND_USER: "allow" } },
    "slack_find_user",
    "allow",
  ],
  [onChannel({ enum: ["C1"] }), "slack_send_message", "allow"],
  [onChannel({ enum: ["C1"] }), "slack_find_user", "deny"],
  [{ ...onChannel({}), tools: { slack_find_user: "allow" } }, "slack_find_user", "deny"],
  [onChannel({ enum: ["C1"] }, { toolsWithoutField: "allow" }), "slack_find_user", "allow"],
  [onChannel({ enum: ["C1"] }), "github_get_file", "allow"],
  [{ providers: { veo: "ask" } }, "veo_get_job", "allow"],
  [{ providers: { veo: "deny" } }, "veo_get_job", "deny"],
])("%j gives %s: %s", (document, tool, effect) => {
  expect(decide(holding(document), catalog.node(tool))).toBe(effect);
});

describe("a rule on a field", () => {
  const domain = { pattern: "^[\\w.+-]+@example\\.com$" };
  test.each([
    [domain, "a@example.com", true],
    [domain, ["a@example.com", "b@example.com"], true],
    [domain, ["a@example.com", "b@example.org"], false],
    [domain, "b@example.org, a@example.com", false],
    [domain, "a@example.com\nb@example.org", false],
    [domain, 7, false],
    [domain, { to: "b@example.org" }, false],
    [domain, [["b@example.org"]], false],
    [domain, [], false],
    [domain, undefined, false],
    [domain, `${"a".repeat(9000)}@example.com`, false],
    [{ anyOf: [domain, { const: "me" }] }, "me", true],
    [{ anyOf: [domain, { const: "me" }] }, true, false],
    [{ maximum: 10 }, 10, true],
    [{ maximum: 10 }, "11", false],
    [{ maxItems: 1 }, ["a", "b"], false],
    [{ properties: { a: { const: 1 } } }, { a: 1 }, true],
    [{ properties: { a: { const: 1 } } }, {}, false],
    [{ properties: { a: { const: 1 } } }, { a: 1, A: 2 }, false],
  ])("case %#: %j", (schema, channel, passes) => {
    const caller = { ...person, ...limitsOfPolicies([JSON.stringify(onChannel(schema))]) };
    const breach = findBreach(caller, catalog.node("slack_send_message"), { channel });
    expect(breach === undefined).toBe(passes);
  });

  test("holds for cc and bcc if it is on to", () => {
    const caller = holding({ arguments: [{ provider: "gmail", field: "to", schema: domain }] });
    const breach = (copies) =>
      findBreach(caller, catalog.node("gmail_send_email"), { to: ["a@example.com"], ...copies });
    expect(breach({ cc: ["b@example.com"] })).toBeUndefined();
    expect(breach({ bcc: ["b@example.org"] })).toMatch(/^"bcc", if given, must match/);
  });

  test.each([
    ["gmail_reply", "to", { replyAll: true }, '"replyAll", if given, must be false'],
    ["gmail_create_draft", "cc", { replyAll: true }, '"replyAll", if given, must be false'],
    ["notion_get_page", "pageId", { blockId: "b" }, '"blockId" must be left out'],
    ["youtube_list_comments", "videoId", { commentId: "b" }, '"commentId" must be left out'],
    ["jira_create_issue", "assignee", { fields: { Assignee: "b" } }, '"fields" must be left out'],
    ["piapi_generate_video", "prompt", { options: { prompt: "b" } }, '"options" must be left out'],
    ["x_search_posts", "author", { query: "b) OR (from:b" }, '"query" must be left out'],
    [
      "github_search_repositories",
      "owner",
      { qualifiers: "user:b" },
      '"qualifiers" must be left out',
    ],
  ])("of %s on %s is not overridden by %j", (tool, field, second, expected) => {
    const rule = { tool, field, schema: { const: "a" } };
    const breach = (rules, more) =>
      findBreach(holding({ arguments: rules }), catalog.node(tool), { [field]: "a", ...more });

    expect(breach([rule], { replyAll: false })).toBeUndefined();
    expect(breach([rule], second)).toBe(expected);
    const ownRule = { tool, field: Object.keys(second)[0], schema: {} };
    expect(breach([rule, ownRule], second)).toBeUndefined();
  });

  test("can forbid the field", () => {
    const rule = { tool: "slack_send_message", field: "threadTs", schema: { const: null } };
    const caller = holding({ arguments: [{ ...rule, ifLeftOut: "allow" }] });
    const node = catalog.node(rule.tool);
    expect(findBreach(caller, node, {})).toBeUndefined();
    expect(findBreach(caller, node, { threadTs: "1.2" })).toBe('"threadTs" must be left out');
  });
});

test.each([
  [{ providers: { slak: "deny" } }, /no provider "slak"/],
  [{ tools: { slack_send: "deny" } }, /no tool "slack_send"/],
  [{ providers: { slack: "deny", Slack: "allow" } }, /names slack twice/],
  [{ arguments: [{ field: "channel", schema: {} }] }, /either a "provider" or a "tool"/],
  [onChannel({}, { field: "chanel" }), /no field "chanel". The fields are: .*channel/],
  [onChannel({ $ref: "#" }), /cannot use "\$ref"/],
  [onChannel({ not: { const: "#secret" } }), /cannot use "not"/],
  [onChannel({ anyOf: [{ items: { format: "email" } }] }), /anyOf.0.items" cannot use "format"/],
  [onChannel({ enum: [] }), /one or more/],
  [onChannel({ enum: [1] }), /can never match/],
  [onChannel({ maxLength: 1, maximum: 1 }), /does not apply/],
  [onChannel({ pattern: "C1" }), /begin with \^/],
  [onChannel({ pattern: "^C1\\$" }), /only characters/],
  [onChannel({ pattern: "^a|b$" }), /use anyOf/],
  [onChannel({ pattern: "^(a+)+$" }), /use anyOf/],
  [onChannel({ pattern: "^a*a*$" }), /only one of/],
  [onChannel({ pattern: "^a*a{999}$" }), /at most 100/],
  [onChannel({ pattern: "^[z-a]$" }), /not a valid/],
  [onChannel({ anyOf: Array(101).fill({ pattern: "^a$" }) }), /at most 100 patterns/],
  [onChannel({ const: "a".repeat(64_000) }), /at most 64000/],
])("policy %# is refused, with its cause", (document, problem) => {
  expect(() => checkPolicy(document, catalog)).toThrow(problem);
});

test("an edit may keep all that imports have left in a policy, however it spells defaults", () => {
  const names = Array.from({ length: 4000 }, (_, index) => [`gone_operation_${index}`, "deny"]);
  const rule = { tool: "gone_tool", field: "id", schema: { const: 1 } };
  const held = { tools: Object.fromEntries(names), arguments: [{ ...rule, ifLeftOut: "deny" }] };

  const edit = { ...held, otherwise: "ask", arguments: [rule] };
  const saved = checkPolicy(edit, catalog, JSON.stringify(held));

  expect(JSON.parse(saved)).toEqual({ ...held, otherwise: "ask" });
});

test("an accepted pattern has no group, no alternative and one open repeat at most", () => {
  const unit = fc.constantFrom(..."a.()|*+?[]\\", "{2}", "{1,}", "\\1", "[a|*]");
  fc.assert(
    fc.property(fc.string({ unit, maxLength: 6 }), (body) => {
      if (whyUnsafe(`^${body}$`)) return;
      const bare = body.replace(/\\.|\[(\\.|[^\]\\])*\]/g, "a");
      expect(bare).not.toMatch(/[()|\\]/);
      expect(bare.match(/[*+?]|,\}/g)?.length ?? 0).toBeLessThanOrEqual(1);
    }),
    { numRuns: 2000 },
  );
});

test("a policy does as it says, and narrowing never allows more, in whichever order", () => {
  const tools = ["slack_send_message", "slack_delete_message", "slack_find_user", "http_get"];
  const effect = fc.constantFrom(...EFFECTS);
  const channel = fc.constantFrom("C1", "C2", "C3");
  const choice = fc.constantFrom("allow", "deny", undefined);
  const rule = fc.record({
    provider: fc.constant("slack"),
    field: fc.constantFrom("channel", "threadTs"),
    schema: fc.record({ enum: fc.array(channel, { minLength: 1 }) }),
    ifLeftOut: choice,
    toolsWithoutField: choice,
  });
  const policy = fc.record(
    {
      otherwise: effect,
      providers: fc.dictionary(fc.constantFrom("slack", "http"), effect),
      tools: fc.dictionary(fc.constantFrom(...tools), effect),
      credentials: fc.subarray(["a", "b", "c"]),
      arguments: fc.array(rule, { maxLength: 2 }),
    },
    { requiredKeys: [] },
  );
  const call = fc.record({
    access: fc.constantFrom("read", "ask", "full"),
    tool: fc.constantFrom(...tools),
    input: fc.record({ channel, threadTs: channel }, { requiredKeys: [] }),
    account: fc.constantFrom("a", "b", "c"),
  });

  fc.assert(
    fc.property(policy, policy, call, (one, other, { access, tool, input, account }) => {
      const node = catalog.node(tool);
      const strictness = (...documents) => {
        const caller = { ...holding(...documents), access };
        const isRefused =
          findBreach(caller, node, input) || caller.credentials?.includes(account) === false;
        return EFFECTS.indexOf(isRefused ? "deny" : decide(caller, node));
      };
      const said = one.tools?.[tool] ?? one.providers?.[node.provider.id] ?? one.otherwise;
      const isOutside = ({ field, schema }) =>
        field in input && field in node.input.properties && !schema.enum.includes(input[field]);
      const mustRefuse =
        one.credentials?.includes(account) === false ||
        (node.provider.id === "slack" && one.arguments?.some(isOutside));
      const least = Math.max(
        strictness(),
        EFFECTS.indexOf(mustRefuse ? "deny" : (said ?? "allow")),
      );
      expect(strictness(one)).toBeGreaterThanOrEqual(least);
      if (!one.arguments?.length) expect(strictness(one)).toBe(least);
      expect(strictness(one, other)).toBe(Math.max(strictness(one), strictness(other)));
    }),
    { numRuns: 300 },
  );
});

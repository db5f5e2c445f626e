import { describe, expect, test } from "vitest";
import { SCOPES } from "@/lib/access/caller";
import { newId } from "@/lib/infra/ids";
import { findProblems } from "@/lib/nodes/validator";
import { ACME_TOKEN, startAcme } from "@/testing/acme";
import { petsIn } from "@/testing/imports";
import { petStore } from "@/testing/pet-store";
import { RestClient } from "@/testing/rest-client";
import { isClustered } from "@/testing/storage";
import { ORGANIZATION_HEADER } from "./named-organization";
import { OPERATIONS } from "./routes";

const { url, vendor, services, createTeam } = await startAcme();

const ROLES = ["viewer", "editor", "admin", "owner"];
const READ = ["platform:read", "platform:write", "admin"];
const CATALOGUE = ["mcp:invoke", ...READ];
const ADMIN = ["admin"];
const START = ["workflows:trigger", "admin"];
const RUNS = ["platform:read", "platform:write", ...START];
const NO_KEY = [];

const credential = { type: "acme_api", name: "New", data: { apiKey: "planted-key-77" } };
const vendorApp = { vendor: "acme", clientId: "client", clientSecret: "planted-secret-77" };
const workflow = {
  name: "New",
  steps: [{ id: "split", node: "system_split_items", parameters: { list: "{{trigger.list}}" } }],
  edges: [{ from: "trigger", to: "split" }],
};
const trial = { step: workflow.steps[0], samples: { trigger: { list: [1] } } };
const invitation = { email: "new@example.com", role: "viewer" };

/**
 * For each operation: the status for a viewer, an editor, an admin and an owner; the scopes with
 * which an owner's key gets past its check; and its input. An `:id` names a row of a colleague's.
 */
const EXPECTED = {
  getMe: [[200, 200, 200, 200], SCOPES],
  leaveOrganization: [[204, 204, 204, 204], NO_KEY],
  createOrganization: [[403, 403, 403, 201], NO_KEY, { name: "Another" }],
  getOrganization: [[200, 200, 200, 200], READ],
  updateOrganization: [[403, 403, 200, 200], ADMIN, { name: "Renamed" }],
  deleteOrganization: [[403, 403, 403, 204], NO_KEY, "?name=Team"],
  listAuditEvents: [[403, 403, 200, 200], ADMIN],

  // Whoever gets past the check is told of the missing model. lib/workflows/language has the rest.
  getModel: [[200, 200, 200, 200], CATALOGUE],
  chooseModel: [[403, 403, 400, 400], ADMIN, { credential: "none", model: "small" }],
  clearModel: [[403, 403, 204, 204], ADMIN],
  writeArguments: [[403, 400, 400, 400], ["mcp:invoke"], { description: "In Tokyo" }],
  draftWorkflow: [[403, 422, 422, 422], ADMIN, { description: "Tell the time" }],

  listMembers: [[200, 200, 200, 200], ADMIN],
  changeMemberRole: [[403, 403, 200, 200], ADMIN, { role: "viewer" }],
  removeMember: [[403, 403, 204, 204], ADMIN],
  createInvitation: [[403, 403, 201, 201], ADMIN, invitation],
  listInvitations: [[403, 403, 200, 200], ADMIN],
  revokeInvitation: [[403, 403, 204, 204], ADMIN],

  createCredential: [[403, 201, 201, 201], ADMIN, credential],
  listCredentials: [[403, 200, 200, 200], READ],
  getCredential: [[403, 200, 200, 200], READ],
  updateCredential: [[403, 403, 200, 200], ADMIN, { name: "Renamed" }],
  testCredential: [[403, 403, 200, 200], ADMIN],
  deleteCredential: [[403, 403, 204, 204], ADMIN],
  connectCredential: [[403, 200, 200, 200], ADMIN, { type: "acme_oauth2", name: "New" }],
  reconnectCredential: [[403, 403, 200, 200], ADMIN],
  listVendorApps: [[403, 200, 200, 200], READ],
  saveVendorApp: [[403, 403, 200, 200], ADMIN, vendorApp],
  deleteVendorApp: [[403, 403, 204, 204], ADMIN],

  // A key can give only a scope that it has, and never `admin`. `api-keys.test.ts` has the rest.
  createApiKey: [[403, 201, 201, 201], NO_KEY, { scopes: ["workflows:trigger"] }],
  listApiKeys: [[403, 200, 200, 200], ADMIN],
  rotateApiKey: [[403, 404, 403, 403], NO_KEY],
  revokeApiKey: [[403, 404, 204, 204], ADMIN],

  listGrants: [[403, 200, 200, 200], ADMIN],
  revokeGrant: [[403, 404, 204, 204], ADMIN],

  getApiKeyPolicy: [[403, 404, 200, 200], ADMIN],
  setApiKeyPolicy: [[403, 404, 200, 200], ADMIN, { otherwise: "ask" }],
  getGrantPolicy: [[403, 404, 200, 200], ADMIN],
  setGrantPolicy: [[403, 404, 200, 200], ADMIN, { otherwise: "ask" }],
  setApiKeyBudget: [[403, 404, 204, 204], ADMIN, { dailyCalls: 10 }],
  removeApiKeyBudget: [[403, 404, 204, 204], ADMIN],
  setGrantBudget: [[403, 404, 204, 204], ADMIN, { dailyCalls: 10 }],
  removeGrantBudget: [[403, 404, 204, 204], ADMIN],

  getPause: [[200, 200, 200, 200], READ],
  pauseOrganization: [[403, 403, 200, 200], ADMIN],
  resumeOrganization: [[403, 403, 204, 204], NO_KEY],

  listApprovals: [[403, 200, 200, 200], ADMIN],
  countApprovals: [[403, 200, 200, 200], ADMIN],
  getApproval: [[403, 200, 200, 200], ADMIN],
  decideApproval: [[403, 200, 200, 200], ADMIN, { decision: "approve" }],
  decideApprovals: [[403, 200, 200, 200], ADMIN, { decision: "deny", ids: [newId()] }],
  getAnnouncement: [[403, 403, 200, 200], ADMIN],
  // It also takes mcp:invoke, as the message is sent by whoever sets it.
  setAnnouncement: [
    [403, 403, 200, 200],
    NO_KEY,
    { tool: "files_create_text_file", messageField: "text", arguments: { name: "a.txt" } },
  ],
  removeAnnouncement: [[403, 403, 204, 204], ADMIN],

  listFiles: [
    [403, 200, 200, 200],
    ["mcp:invoke", "admin"],
  ],
  getFile: [
    [403, 200, 200, 200],
    ["mcp:invoke", "admin"],
  ],
  createUploadLink: [[403, 201, 201, 201], ["mcp:invoke", "admin"], { name: "a.txt" }],
  deleteFile: [
    [403, 403, 204, 204],
    ["mcp:invoke", "admin"],
  ],

  listProviders: [[200, 200, 200, 200], CATALOGUE],
  listTools: [[200, 200, 200, 200], CATALOGUE],
  getTool: [[200, 200, 200, 200], CATALOGUE],
  searchTools: [[200, 200, 200, 200], CATALOGUE, "?query=time"],
  runTool: [[403, 200, 200, 200], ["mcp:invoke"]],

  createWorkflow: [[403, 201, 201, 201], ADMIN, { ...workflow, draft: true }],
  listWorkflows: [[200, 200, 200, 200], READ],
  listWorkflowNodes: [[200, 200, 200, 200], READ],
  checkWorkflow: [[403, 200, 200, 200], ADMIN, workflow],
  testWorkflowStep: [[403, 200, 200, 200], ["mcp:invoke"], trial],
  getWorkflow: [[200, 200, 200, 200], READ],
  saveWorkflow: [[403, 200, 200, 200], ADMIN, { ...workflow, draft: true }],
  deleteWorkflow: [[403, 204, 204, 204], ADMIN],
  exportWorkflow: [[200, 200, 200, 200], READ],
  importWorkflow: [[403, 201, 201, 201], ADMIN, { file: JSON.stringify(workflow) }],
  listWorkflowVersions: [[200, 200, 200, 200], READ],
  restoreWorkflow: [[403, 200, 200, 200], ADMIN, { version: 1 }],

  startRun: [[403, 202, 202, 202], START],
  listRuns: [[200, 200, 200, 200], RUNS],
  getRun: [[200, 200, 200, 200], RUNS],
  listRunItems: [[200, 200, 200, 200], RUNS, "?step=trigger"],
  getRunOutput: [[403, 200, 200, 200], RUNS],
  cancelRun: [[403, 200, 200, 200], START],
  rerun: [[403, 202, 202, 202], START],
  retryRun: [[403, 202, 202, 202], START],

  listTriggerKinds: [[200, 200, 200, 200], READ],
  previewSchedule: [[200, 200, 200, 200], READ, "?cron=@daily"],
  listTriggers: [[200, 200, 200, 200], READ],
  getTrigger: [[200, 200, 200, 200], READ],
  createTrigger: [[403, 201, 201, 201], ADMIN, { kind: "webhook" }],
  switchTrigger: [[403, 200, 200, 200], ["platform:write", "admin"], { enabled: false }],
  updateTrigger: [[403, 200, 200, 200], ADMIN, { settings: {} }],
  replaceTriggerSecret: [[403, 200, 200, 200], ADMIN],
  // The team has no Telegram credential, and a key needs mcp:invoke as well.
  registerTrigger: [[403, 422, 422, 422], NO_KEY],
  listDeliveries: [[200, 200, 200, 200], READ],
  deleteTrigger: [[403, 204, 204, 204], ADMIN],

  createToolset: [[403, 201, 201, 201], ADMIN, { name: "New", tools: ["acme_read"] }],
  listToolsets: [[200, 200, 200, 200], ADMIN],
  getToolset: [[200, 200, 200, 200], ADMIN],
  updateToolset: [[403, 403, 200, 200], ADMIN, { name: "Renamed" }],
  deleteToolset: [[403, 403, 204, 204], ADMIN],

  // Whoever gets past the check is told of the missing description. lib/imports has the rest.
  importProvider: [[403, 403, 400, 400], ADMIN, { id: "shop" }],
  listImports: [[403, 403, 200, 200], ADMIN],
  getImport: [[403, 403, 200, 200], ADMIN],
  updateImport: [[403, 403, 200, 200], ADMIN, { name: "Renamed" }],
  listImportDependents: [[403, 403, 200, 200], ADMIN],
  deleteImport: [[403, 403, 204, 204], ADMIN],
  previewImport: [[403, 403, 400, 400], ADMIN, { id: "shop" }],
  previewImportAgain: [[403, 403, 400, 400], ADMIN],
  getImportPreview: [[403, 403, 200, 200], ADMIN],
  compareOperation: [[403, 403, 200, 200], ADMIN, "?key=GET /pets"],
  applyImportPreview: [[403, 403, 200, 200], ADMIN],
  discardImportPreview: [[403, 403, 204, 204], ADMIN],

  // Whoever gets past the check is told that there is no such server. lib/imports/mcp has the rest.
  addUpstreamServer: [[403, 403, 400, 400], ADMIN, { id: "notes", url: "none" }],
  getUpstreamServer: [[403, 403, 404, 404], ADMIN],
  changeUpstreamServer: [[403, 403, 404, 404], ADMIN, { url: "none" }],
  checkUpstreamServer: [[403, 403, 404, 404], ADMIN],

  listExecutions: [[200, 200, 200, 200], READ],
  getExecution: [[200, 200, 200, 200], READ],
  exportExecutions: [[200, 200, 200, 200], READ, "?format=jsonl&tool=acme_read"],
  getOverview: [[200, 200, 200, 200], ADMIN],
};

/** Each makes a row of a colleague's, or else the owner's, and answers with its id. */
const FURNITURE = {
  members: (colleague) => colleague.caller.userId,
  invitations: (_, { owner }) =>
    idOfNew(owner, "/invitations", { ...invitation, email: "a@example.com" }),
  async executions(colleague, { admin }) {
    vendor.answer({ json: { text: ACME_TOKEN } });
    await (await colleague.createAgent()).call("acme_read");
    return (await admin.history())[0].id;
  },
  async approvals(colleague) {
    const { error } = await (await colleague.createAgent({ access: "ask" })).call("acme_erase");
    return /approvals\/(\S+)/.exec(error)[1];
  },
  credentials: (colleague) =>
    idOfNew(colleague, "/credentials", {
      type: "acme_oauth2",
      name: "Own",
      data: { accessToken: ACME_TOKEN },
    }),
  "vendor-apps": (_, { owner }) => idOfNew(owner, "/vendor-apps", vendorApp),
  "api-keys": async (colleague) => (await colleague.createAgent()).keyId,
  grants: ({ caller }) =>
    services.grants.create(caller, {
      client: { id: "client", name: "App", host: "app.example.com" },
      server: services.servers.builtIn.get("/acme/mcp"),
      scopes: ["mcp:invoke"],
      access: "ask",
      expiresAt: new Date(Date.now() + 60_000),
    }),
  toolsets: async ({ caller }) =>
    (await services.toolsets.create(caller, { name: "A", tools: ["acme_read"] })).id,
  files: async (colleague) =>
    (await services.files.save(colleague, { name: "a.txt", content: "A" })).id,
};

async function idOfNew(person, path, input) {
  return (await person.rest("POST", path, input)).body.id;
}

/**
 * A new organization with what `path` acts on. It has one of everything where a removal reaches
 * all of it, and for connecting, which needs the vendor's app too.
 */
async function furnishedTeam(path) {
  const team = await createTeam();
  const colleague = await team.addMember("editor");
  const needsAll = /^$|^\/(members\/:id|organization)$|connect/.test(path);
  const ids = {};
  for (const [kind, make] of Object.entries(FURNITURE)) {
    if (needsAll || path.startsWith(`/${kind}`)) ids[kind] = await make(colleague, team);
  }
  if (/^\/(workflows|runs|triggers)/.test(path) || !path)
    Object.assign(ids, await failedRun(colleague));
  if (/^\/(providers|import-previews)\//.test(path) || !path) {
    ids["import-previews"] = await importWithPreview(team.owner.caller);
  }
  return { ...team, ids };
}

const pets = await petsIn(petStore(vendor.url));
const untouched = await furnishedTeam("");

/** Furnishing takes longer than a request, so the requests that change nothing share a team. */
function teamFor({ method, path }, { mayChange }) {
  return mayChange && method !== "GET" ? furnishedTeam(path) : untouched;
}

async function failedRun(person) {
  const workflows = (await person.rest("POST", "/workflows", workflow)).body.id;
  const runs = (await person.rest("POST", `/workflows/${workflows}/runs`)).body.id;
  await person.rest("GET", `/runs/${runs}?wait=10`);
  const telegram = { kind: "telegram", settings: { secretToken: "planted-secret-token-77" } };
  const trigger = await person.rest("POST", `/workflows/${workflows}/triggers`, telegram);
  return { workflows, runs, triggers: trigger.body.id };
}

async function importWithPreview(caller) {
  await services.imports.add(caller, pets, {});
  return (await services.imports.previews.create(caller, pets)).id;
}

function attempt(client, { id, method, path }, ids) {
  const input = EXPECTED[id][2];
  const target = path
    .replace(":id", ids[path.split("/")[1]])
    .replace(":name", path.startsWith("/providers") ? "pets" : "system_current_time");
  return typeof input === "string"
    ? client.rest(method, target + input)
    : client.rest(method, target, input);
}

/** Every administrative change leaves an audit event, and every call a row of history. */
async function traces({ organizationId }) {
  const { auditEvent, execution } = services.database;
  const where = { organizationId };
  return [await auditEvent.count({ where }), await execution.count({ where })];
}

test("the table has every operation", () => {
  expect(Object.keys(EXPECTED).sort()).toEqual(OPERATIONS.map(({ id }) => id).sort());
});

// The checks do not depend on the storage, so a cluster tries only what reaches each query.
describe.each(OPERATIONS)("$id", (operation) => {
  const [statuses, scopes] = EXPECTED[operation.id] ?? [];

  test.for(ROLES.map((role, index) => [role, statuses?.[index]]).slice(isClustered ? -1 : 0))(
    "answers a person who is %s with %i",
    async ([role, status]) => {
      const team = await teamFor(operation, { mayChange: status < 300 });
      const answer = await attempt(await team.addMember(role), operation, team.ids);

      expect(answer.status).toBe(status);
      expect(JSON.stringify(answer.body)).not.toMatch(/planted|sealed|[hH]ash"/);
      if (status < 300 && operation.output) {
        expect(findProblems(operation.output, answer.body)).toEqual([]);
      }
    },
  );

  test("gives nothing to another organization's owner, or to someone signed out", async () => {
    const team = untouched;
    const before = await traces(team);
    const outsider = await (await createTeam()).addMember("owner");
    const ours = { "sec-fetch-site": "same-origin", [ORGANIZATION_HEADER]: team.organizationId };
    const intruder = new RestClient(url, { ...ours, cookie: outsider.cookie });

    expect((await attempt(new RestClient(url, ours), operation, team.ids)).status).toBe(401);
    expect((await attempt(intruder, operation, team.ids)).status).toBe(401);
    const fromTheirOwn = await attempt(outsider, operation, team.ids);
    if (/:id|providers\/:name/.test(operation.path)) expect(fromTheirOwn.status).toBe(404);
    for (const id of [team.organizationId, ...Object.values(team.ids)]) {
      expect(JSON.stringify(fromTheirOwn.body)).not.toContain(id);
    }
    expect(await traces(team)).toEqual(before);
  });

  if (isClustered) return;

  test("takes a key with its scopes only", async () => {
    const team = await teamFor(operation, { mayChange: true });
    const allowed = [];
    for (const scope of SCOPES) {
      const agent = await team.createAgent({ scopes: [scope] });
      if ((await attempt(agent, operation, team.ids)).status !== 403) allowed.push(scope);
    }
    expect(allowed).toEqual(scopes);
  });

  if (operation.method === "GET") return;

  test("refuses a cookie from another origin", async () => {
    const team = untouched;
    const before = await traces(team);
    const forged = new RestClient(url, {
      cookie: team.owner.cookie,
      origin: "https://other.example.com",
      "sec-fetch-site": "cross-site",
      [ORGANIZATION_HEADER]: team.organizationId,
    });

    const { status, body } = await attempt(forged, operation, team.ids);

    expect([status, body.detail]).toEqual([403, expect.stringContaining("accepted only from")]);
    expect(await traces(team)).toEqual(before);
  });
});

import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { OFFICIAL_CLIENTS } from "@/testing/official-clients";
import { startPatchbay } from "@/testing/patchbay";

const { TEST_GITEA_URL } = process.env;

test.skipIf(!TEST_GITEA_URL)(
  "a real Gitea's own description becomes tools that create a repository and an issue",
  async () => {
    const { origin, hostname, username: owner, password } = new URL(TEST_GITEA_URL);
    const patchbay = await startPatchbay({ env: { PATCHBAY_ALLOWED_PRIVATE_HOSTS: hostname } });
    const { admin, owner: person } = await patchbay.createTeam();

    const imported = await admin.rest("POST", "/providers", {
      id: "gitea",
      url: `${origin}/swagger.v1.json`,
    });
    expect(imported).toMatchObject({
      status: 201,
      body: { baseUrl: `${origin}/api/v1`, skipped: [] },
    });
    await admin.addCredential("gitea_api", { username: owner, password });

    const headers = { authorization: `Bearer ${admin.key}` };
    const client = await OFFICIAL_CLIENTS["2.x"](`${patchbay.url}/gitea/mcp`, headers);
    async function call(action, args) {
      const result = await client.callTool({ name: `gitea_${action}`, arguments: args });
      expect(result.isError, JSON.stringify(result.content)).toBeFalsy();
      return result.structuredContent;
    }

    const repo = `shop-${randomUUID()}`;
    await call("create_current_user_repo", { name: repo, private: true, defaultBranch: "trunk" });
    const issue = { title: "Größe fehlt", body: "In the cart." };
    const [{ number: index }] = (await call("issue_create_issue", { owner, repo, ...issue })).items;
    await call("issue_create_issue", { owner, repo, title: "Another" });

    expect((await call("repo_get", { owner, repo })).items).toMatchObject([
      { name: repo, private: true, default_branch: "trunk" },
    ]);
    expect((await call("issue_get_issue", { owner, repo, index })).items).toMatchObject([issue]);

    const listing = { owner, repo, limit: 1 };
    const { items, nextCursor: cursor } = await call("issue_list_issues", listing);
    const rest = await call("issue_list_issues", { ...listing, cursor });
    expect([...items, ...rest.items].map(({ title }) => title).sort()).toEqual([
      "Another",
      issue.title,
    ]);

    const { files } = patchbay.services;
    const { file } = files.describe(
      await files.save(person, { name: "log.txt", content: "It broke." }),
      person.caller,
    );
    const attached = await call("issue_create_issue_attachment", {
      owner,
      repo,
      index,
      attachment: file,
    });
    expect(attached.items).toMatchObject([{ name: "log.txt", size: 9 }]);
  },
);

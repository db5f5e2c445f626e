import { newKeySchema } from "@/lib/access/key-settings";
import { newOrganizationSchema } from "@/lib/access/organizations";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { askForPassword } from "./password-prompt";
import { withServices } from "./with-services";

interface OrganizationOptions {
  name: string;
  owner: string;
  json?: boolean;
}

interface KeyOptions {
  org: string;
  name?: string;
  scopes: string[];
  access?: string;
  providers?: string[];
  expiresAt?: string;
  json?: boolean;
}

export async function createOrganization(options: OrganizationOptions): Promise<void> {
  const input = parseArguments(newOrganizationSchema, { name: options.name, email: options.owner });
  const organizationId = await withServices(async ({ accounts, organizations }) => {
    const password = (await accounts.exists(input.email)) ? undefined : await askForPassword();
    return organizations.create({ ...input, password });
  });
  console.log(
    options.json ? JSON.stringify({ organizationId }) : `Created organization ${organizationId}`,
  );
}

export async function createKey({ org, json, ...settings }: KeyOptions): Promise<void> {
  const input = parseArguments(newKeySchema, settings);
  const { id, key } = await withServices(async ({ members, apiKeys }) =>
    apiKeys.create(await members.owner(org.trim().toLowerCase()), input),
  );
  console.log(
    json ? JSON.stringify({ id, key }) : `Created key ${id}. It is shown only this once:\n${key}`,
  );
}

import { newKeySchema } from "@/lib/access/key-settings";
import { newOrganizationSchema } from "@/lib/access/organizations";
import { readConfig } from "@/lib/infra/config";
import { StartupError } from "@/lib/infra/errors";
import { parseArguments } from "@/lib/nodes/parse-arguments";
import { createServices, type Services } from "@/lib/server/services";
import { promptForPassword } from "./password-prompt";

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

async function withServices<Result>(use: (services: Services) => Promise<Result>): Promise<Result> {
  const services = await createServices(readConfig(process.env));
  return use(services).finally(services.close);
}

async function askForPassword(): Promise<string> {
  if (process.env.PATCHBAY_PASSWORD) return process.env.PATCHBAY_PASSWORD;
  if (!process.stdin.isTTY) {
    throw new StartupError("The owner is new. Set PATCHBAY_PASSWORD, or run this in a terminal.");
  }
  return promptForPassword(process.stdin, process.stderr);
}

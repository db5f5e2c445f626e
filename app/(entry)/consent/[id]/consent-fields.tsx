"use client";

import { type ReactNode, useState } from "react";
import { ACCESS_LABELS } from "@/app/_ui/access-labels";
import { Choice, ChoiceGroup, type Option, Options, SelectField } from "@/app/_ui/field";
import { SCOPE_HINTS } from "@/app/(console)/keys/labels";
import { ACCESS_LEVELS } from "@/lib/access/caller";
import type { AccountOption, OrganizationOption, ServerOption } from "@/lib/oauth/consent-options";

interface Props {
  organizations: OrganizationOption[];
  /** The organization that the console shows. */
  currentId: string | undefined;
}

export function ConsentFields({ organizations, currentId }: Props): ReactNode {
  const [organizationId, setOrganizationId] = useState(currentId);
  const [chosenPath, setPath] = useState("");
  const organization = organizations.find(({ id }) => id === organizationId) ?? organizations[0];
  const servers = organization?.servers ?? [];
  const server = servers.find((option) => servers.length === 1 || option.path === chosenPath);
  const path = server?.path ?? "";
  const accounts = organization?.accounts.filter(
    (account) => path && account.servers.includes(path),
  );

  return (
    <>
      <SelectField
        label="Organization"
        name="organization"
        value={organization?.id}
        onChange={(event) => setOrganizationId(event.target.value)}
      >
        {organizations.map(({ id, name }) => (
          <option key={id} value={id}>
            {name}
          </option>
        ))}
      </SelectField>
      {servers.length === 1 ? (
        <input type="hidden" name="server" value={path} />
      ) : (
        <SelectField
          label="Server"
          hint="The app did not say. Choose the one whose URL you gave it."
          name="server"
          required
          value={path}
          onChange={(event) => setPath(event.target.value)}
        >
          <option value="">Choose…</option>
          <Options options={serverOptions(servers, organization?.accounts ?? [])} />
        </SelectField>
      )}
      {server && server.scopes.length > 1 && <Scopes key={path} server={server} />}
      {server?.span && (
        <Providers key={`providers of ${organization?.id} ${path}`} {...server.span} />
      )}
      <ChoiceGroup
        label="Access"
        hint={
          server?.isOptIn
            ? `At any level, ${server.name} can send whatever the app has read to any address.`
            : undefined
        }
      >
        {ACCESS_LEVELS.map((level) => (
          <Choice
            key={level}
            {...ACCESS_LABELS[level]}
            type="radio"
            name="access"
            value={level}
            defaultChecked={level === "ask"}
          />
        ))}
      </ChoiceGroup>
      {server?.usesAccounts && <Accounts server={server} accounts={accounts ?? []} />}
    </>
  );
}

function Scopes({ server }: { server: ServerOption }): ReactNode {
  return (
    <ChoiceGroup label="Scopes">
      <input type="hidden" name="choosesScopes" />
      {server.scopes.map((scope, index) => (
        <Choice
          key={scope}
          label={scope}
          hint={SCOPE_HINTS[scope]}
          type="checkbox"
          name="scope"
          value={scope}
          defaultChecked={index === 0}
        />
      ))}
    </ChoiceGroup>
  );
}

function Providers({ included, optIns }: NonNullable<ServerOption["span"]>): ReactNode {
  return (
    <ChoiceGroup label="Providers">
      {included?.length !== 0 && (
        <p className="text-muted-foreground">
          {included?.join(", ") ??
            "Every provider, and any added later. These only if you tick them:"}
        </p>
      )}
      {optIns.map(({ id, name }) => (
        <Choice
          key={id}
          label={`Allow ${name}`}
          hint="At any level, it can send whatever the app has read to any address."
          type="checkbox"
          name="optIn"
          value={id}
        />
      ))}
    </ChoiceGroup>
  );
}

/** Those that would work at once come first. */
function serverOptions(servers: ServerOption[], accounts: AccountOption[]): Option[] {
  const connected = new Set(accounts.flatMap((account) => account.servers));
  const isReady = ({ path, usesAccounts }: ServerOption): boolean =>
    connected.has(path) || !usesAccounts;
  return servers
    .toSorted((a, b) => Number(isReady(b)) - Number(isReady(a)) || a.name.localeCompare(b.name))
    .map((server) => ({
      value: server.path,
      label: `${server.name} (${server.path})`,
      group: isReady(server) ? "Ready to use" : "No account connected",
    }));
}

function Accounts({
  server,
  accounts,
}: {
  server: ServerOption;
  accounts: AccountOption[];
}): ReactNode {
  const [isChoosing, setChoosing] = useState(false);
  const names = accounts.map(({ name }) => name).join(", ");
  return (
    <ChoiceGroup label="Accounts">
      <Choice
        label={`Every ${server.span ? "" : `${server.name} `}account that you may use`}
        hint={names ? `${names}, and any added later.` : "There is none yet. Add one afterwards."}
        type="radio"
        name="reach"
        value="all"
        checked={!isChoosing}
        onChange={() => setChoosing(false)}
      />
      {(isChoosing || accounts.length > 0) && (
        <Choice
          label="Only some"
          type="radio"
          name="reach"
          value="chosen"
          checked={isChoosing}
          onChange={() => setChoosing(true)}
        />
      )}
      {isChoosing && (
        <div className="wrap-anywhere grid gap-2 pl-6">
          {accounts.map(({ id, name, provider }) => (
            <Choice
              key={id}
              label={name}
              hint={server.span && provider}
              type="checkbox"
              name="account"
              value={id}
            />
          ))}
        </div>
      )}
    </ChoiceGroup>
  );
}

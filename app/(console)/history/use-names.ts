import { useCaller } from "@/app/_ui/caller";
import { useResource } from "@/app/_ui/rest";
import { can, type Permission } from "@/lib/access/permissions";
import type { ExecutionView } from "@/lib/executions/history";
import type { Listing } from "@/lib/infra/database/paging";

/** By id. */
export type Names = Map<string, string>;

/** What can be filtered by: all that this role may list, and all that the given calls name. */
export function useNames(calls: ExecutionView[]): { callers: Names; credentials: Names } {
  const keys = useNamed("/api-keys", "manage their own keys");
  const credentials = useNamed("/credentials", "see credentials");
  const callers = calls.map(({ caller }) => caller);
  const used = calls.flatMap((call) => credentialOf(call) ?? []);
  return { callers: byId([...callers, ...keys]), credentials: byId([...used, ...credentials]) };
}

/** History keeps no credential's name, so this one is made of its type and the end of its id. */
export function credentialOf({ credentials }: ExecutionView): Named | undefined {
  const [type, reference] = Object.entries(credentials)[0] ?? [];
  const id = reference?.split(":").at(-1);
  return id ? { id, name: `${type} ${shortId(id)}` } : undefined;
}

/** Ids that were made at about the same time begin alike. */
export function shortId(id: string): string {
  return `…${id.slice(-4)}`;
}

interface Named {
  id: string;
  name: string;
}

function useNamed(path: string, permission: Permission): Named[] {
  const isEnabled = can(useCaller(), permission);
  return useResource<Listing<Named>>(`${path}?limit=200`, { isEnabled }).data?.items ?? [];
}

function byId(all: Named[]): Names {
  return new Map(all.map(({ id, name }) => [id, name]));
}

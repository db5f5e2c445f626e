"use client";

import {
  type InfiniteData,
  keepPreviousData,
  QueryClient,
  QueryClientProvider,
  type UseInfiniteQueryResult,
  type UseMutationResult,
  type UseQueryResult,
  useInfiniteQuery,
  useMutation,
  useQueries,
  useQuery,
  useQueryClient,
} from "@tanstack/react-query";
import { type ReactNode, useEffect, useState } from "react";
import { ORGANIZATION_HEADER, ORGANIZATION_PARAMETER } from "@/lib/api/named-organization";
import type { Listing } from "@/lib/infra/database/paging";
import { useCaller } from "./caller";
import { hasUnsavedChanges } from "./leave-guard";

/** A poll can fall between a change of password and the new session that it brings. */
const NEW_SESSION_MS = 2000;
const LIVE_INTERVAL_MS = 2000;

interface ReadOptions {
  /** Keeps asking while the page is in view. */
  isLive?: boolean;
  /** False asks nothing, as for a role that would be refused. */
  isEnabled?: boolean;
  /** When the path changes, shows the last answer until the next one comes. */
  keepsPrevious?: boolean;
}

interface ResourceOptions extends ReadOptions {
  /** Keeps no answer for a later visit, from which a form would save over a colleague's change. */
  startsForm?: boolean;
}

export type ListQuery<Item> = UseInfiniteQueryResult<InfiniteData<Listing<Item>>>;

/** A failure that may be over by the next try, unlike a refusal. */
export class PassingError extends Error {}

let lastFilledIn: Element | null = null;

/** The console reads and writes through the same REST API as any program. */
async function request<Answer>(
  organizationId: string,
  method: string,
  path: string,
  body?: unknown,
): Promise<Answer> {
  const page = location.pathname;
  const response = await fetch(`/api/v1${path}`, {
    method,
    headers: { "content-type": "application/json", [ORGANIZATION_HEADER]: organizationId },
    body: JSON.stringify(body),
  }).catch(() => {
    throw new PassingError("Patchbay does not answer. Check that it is running.");
  });
  if (response.status === 401) {
    setTimeout(reloadIfSignedOut, NEW_SESSION_MS, organizationId, page);
    throw new PassingError(
      "Your session has ended. Sign in again in another tab, then try again here.",
    );
  }

  const answer = await response.json().catch(() => null);
  if (response.ok) return answer;
  const { status } = response;
  const message =
    answer?.detail ??
    `The server answered ${status}. Check that Patchbay is running, and any proxy in front of it.`;
  throw status >= 500 || status === 429 ? new PassingError(message) : new Error(message);
}

/**
 * The page itself sends a person whose session or membership has ended to the right place. Unsaved
 * changes stay instead, to be saved after signing in elsewhere.
 */
async function reloadIfSignedOut(organizationId: string, page: string): Promise<void> {
  const headers = { [ORGANIZATION_HEADER]: organizationId };
  const response = await fetch("/api/v1/me", { headers }).catch(() => undefined);
  // Whoever signed out is on the sign-in page by now, and may be typing.
  if (location.pathname !== page) return;
  const hasWork = hasUnsavedChanges() || lastFilledIn?.isConnected;
  if (response?.status === 401 && !hasWork) location.reload();
}

export function RestProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(
    () =>
      new QueryClient({
        // A server on localhost answers even while the browser is offline.
        defaultOptions: {
          queries: { retry: false, networkMode: "always" },
          mutations: { gcTime: 0, networkMode: "always" },
        },
      }),
  );
  useEffect(() => {
    const note = ({ target }: Event): void => {
      lastFilledIn = (target as Element).closest("form") ?? lastFilledIn;
    };
    addEventListener("input", note);
    return () => removeEventListener("input", note);
  }, []);
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}

export function useResource<Value>(
  path: string,
  options: ResourceOptions = {},
): UseQueryResult<Value> {
  const { organizationId } = useCaller();
  return useQuery({
    queryKey: [path],
    queryFn: () => request<Value>(organizationId, "GET", path),
    refetchInterval: options.isLive && LIVE_INTERVAL_MS,
    enabled: options.isEnabled ?? true,
    placeholderData: options.keepsPrevious ? keepPreviousData : undefined,
    ...(options.startsForm && { gcTime: 0 }),
  });
}

/** Several at once. */
export function useResources<Value>(paths: string[]): UseQueryResult<Value>[] {
  const { organizationId } = useCaller();
  const queries = paths.map((path) => ({
    queryKey: [path],
    queryFn: () => request<Value>(organizationId, "GET", path),
  }));
  return useQueries({ queries });
}

/** A POST that changes nothing. It is sent again when the body changes, and not without one. */
export function useQuestion<Answer>(path: string, body: unknown): UseQueryResult<Answer> {
  const { organizationId } = useCaller();
  return useQuery({
    queryKey: [path, body],
    queryFn: () => request<Answer>(organizationId, "POST", path, body),
    enabled: body !== undefined,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
}

export function useList<Item>(path: string, options: ReadOptions = {}): ListQuery<Item> {
  const { organizationId } = useCaller();
  return useInfiniteQuery({
    queryKey: [path, "pages"],
    queryFn: ({ pageParam }) =>
      request<Listing<Item>>(organizationId, "GET", withParameter(path, "cursor", pageParam)),
    enabled: options.isEnabled ?? true,
    placeholderData: options.keepsPrevious ? keepPreviousData : undefined,
    initialPageParam: "",
    getNextPageParam: (page) => page.nextCursor,
    // Someone who has paged back is reading, and each page would be fetched again.
    refetchInterval: ({ state }) =>
      Boolean(options.isLive) && (state.data?.pages.length ?? 1) === 1 && LIVE_INTERVAL_MS,
  });
}

/** Asks again for whatever on the page could not be read. */
export function useRetry(): () => void {
  const client = useQueryClient();
  return () =>
    void client.refetchQueries({
      type: "active",
      predicate: ({ state }) => state.status === "error",
    });
}

/** A write. Whatever is on the page is read again after it. */
export function useChange<Answer = unknown>(
  method: "POST" | "PUT" | "PATCH" | "DELETE",
  path: string,
): UseMutationResult<Answer, Error, unknown> {
  const { organizationId } = useCaller();
  const client = useQueryClient();
  return useMutation({
    mutationFn: (body) => request<Answer>(organizationId, method, path, body),
    onSettled: () => void client.invalidateQueries(),
  });
}

/** A deletion after which the person is no longer a member, so nothing can be read again. */
export function useDeparture(): UseMutationResult<void, Error, string> {
  const { organizationId } = useCaller();
  return useMutation({
    mutationFn: (path) => request<void>(organizationId, "DELETE", path),
    onSuccess: () => location.assign("/"),
  });
}

/** The address of a download, for a plain link, which cannot send a header. */
export function useDownloadLink(path: string): string {
  const { organizationId } = useCaller();
  return `/api/v1${withParameter(path, ORGANIZATION_PARAMETER, organizationId)}`;
}

export function withParameter(path: string, name: string, value: string): string {
  return `${path}${path.includes("?") ? "&" : "?"}${name}=${encodeURIComponent(value)}`;
}

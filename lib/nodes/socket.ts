import { once } from "node:events";
import { connect, type LookupFunction, type Socket } from "node:net";
import { describeError, PatchbayError } from "@/lib/infra/errors";
import type { CallContext } from "./call-context";
import { hostOf, type ServerAddress } from "./server-address";

export interface Route {
  host: string;
  lookup?: LookupFunction;
}

/** The way to a server that a user named, which leads only to addresses that the guard permits. */
export function guardedRoute({ network }: CallContext, server: ServerAddress): Route {
  const host = hostOf(server);
  network.guard.checkLiteral(host);
  return { host, lookup: network.guard.lookup };
}

/** The signal stops the connecting. It has no hold on the socket afterwards. */
export async function connectSocket(
  route: Route,
  port: number,
  signal: AbortSignal,
): Promise<Socket> {
  const socket = connect({ ...route, port, noDelay: true });
  socket.on("error", () => socket.destroy());
  try {
    await once(socket, "connect", { signal });
    return socket;
  } catch (error) {
    socket.destroy();
    throw error;
  }
}

export function tlsNotOffered(server: ServerAddress): PatchbayError {
  return new PatchbayError(
    "credential_invalid",
    `${server.host} does not offer TLS, so the password was not sent. Turn TLS on at the ` +
      'server, or save the credential with "tls" set to off.',
  );
}

export function unverifiedCertificate(server: ServerAddress, cause: unknown): PatchbayError {
  return new PatchbayError(
    "credential_invalid",
    `The certificate of ${hostOf(server)} could not be verified: ${describeError(cause)}. Save ` +
      `the credential with the host that it names, and its authority's in "caCertificate".`,
  );
}

import type { Services } from "./services";

// Next loads a module once for each bundle that imports it, so a module variable would not be
// shared. This file imports only a type, which keeps the services' code out of those bundles.
const SERVICES = Symbol.for("patchbay.services");
const holder: { [SERVICES]?: Services } = globalThis as object;

export function isBooted(): boolean {
  return holder[SERVICES] !== undefined;
}

export function shareServices(services: Services): void {
  holder[SERVICES] = services;
}

/** The one set of services in this process. */
export function services(): Services {
  const current = holder[SERVICES];
  if (!current) throw new Error("Patchbay's services were used before it started");
  return current;
}

import { hash } from "node:crypto";

/**
 * How the vendor id of each OAuth app that was registered for an import begins. It has no
 * underscore, which SQL's LIKE reads as any character.
 */
export function appPrefix(providerId: string): string {
  return `import:${providerId.replaceAll("_", "-")}:`;
}

/** An app's secret and its codes are for one authorization server, so another gets another id. */
export function appId(providerId: string, ...addresses: (string | undefined)[]): string {
  return appPrefix(providerId) + hash("sha256", addresses.join(" ")).slice(0, 32);
}

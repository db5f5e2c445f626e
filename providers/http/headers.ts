import { PatchbayError } from "@/lib/nodes";

export const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
export const HEADER_VALUE = /^[\t -~]*$/;

/** `Host` could steer a credential to another site on the same server. The rest frame the message. */
const OURS = ["host", "connection", "keep-alive", "upgrade", "expect", "transfer-encoding"];
/** Callers copy these from a browser. We count the body, and take replies uncompressed. */
const DROPPED = ["content-length", "accept-encoding"];

/** A caller's headers, checked, with their names in lower case. */
export function readHeaders(given: Record<string, string> = {}): Record<string, string> {
  const headers = Object.entries(given).map(([rawName, rawValue]) => {
    const name = rawName.trim().toLowerCase();
    const value = rawValue.trim();
    if (!HEADER_NAME.test(name)) throw invalid(name, "has an invalid name");
    if (!HEADER_VALUE.test(value)) throw invalid(name, "must be one line of ASCII text");
    if (OURS.includes(name)) throw invalid(name, "is set by Patchbay. Leave it out");
    return [name, value] as const;
  });
  return Object.fromEntries(headers.filter(([name]) => !DROPPED.includes(name)));
}

function invalid(name: string, problem: string): PatchbayError {
  return new PatchbayError("invalid_arguments", `The header "${name.slice(0, 64)}" ${problem}.`);
}

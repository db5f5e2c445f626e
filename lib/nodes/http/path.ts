import { PatchbayError } from "@/lib/infra/errors";

/** Tags a URL path so that each value stays one segment: path`users/${id}/posts`. */
export function path(literals: TemplateStringsArray, ...values: (string | number)[]): string {
  return String.raw({ raw: literals }, ...values.map((value) => escapeSegment(String(value))));
}

function escapeSegment(value: string): string {
  // URL parsers resolve these even when they are escaped.
  if (/^\.{0,2}$/.test(value)) {
    throw new PatchbayError("invalid_arguments", `"${value}" cannot be used as an id.`);
  }
  if (/\p{Surrogate}/u.test(value)) {
    throw new PatchbayError("invalid_arguments", "An id holds half of a Unicode character.");
  }
  // A colon is legal in a segment, and some vendors' routers do not decode it.
  return encodeURIComponent(value).replaceAll("%3A", ":");
}

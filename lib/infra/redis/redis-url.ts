const DATABASE = /^\/?\d*$/;
const STRAY_PERCENT = /%(?![\da-f]{2})/i;

/**
 * The driver would take a path that is no number for database 0, and let parameters override our
 * options. No error quotes the text, since it may hold a password.
 */
export function parseRedisUrl(text: string): string {
  const url = URL.parse(text);
  if (!url?.hostname || !/^rediss?:$/.test(url.protocol) || url.hash || STRAY_PERCENT.test(text)) {
    throw new Error(
      "expected redis://:password@host:6379, or rediss:// for TLS. Percent-encode any of # / ? % " +
        "in the password.",
    );
  }
  if (!DATABASE.test(url.pathname)) throw new Error("its path can only be a database's number.");
  if ([...url.searchParams.keys()].some((name) => name !== "family")) {
    throw new Error("the only parameter that it takes is family. For TLS, start with rediss://.");
  }
  return url.href;
}

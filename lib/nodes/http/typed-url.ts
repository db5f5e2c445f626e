/** A policy judges the text, which "/../" or a backslash makes into another address. */
export function leadsElsewhere(typed: string, url: URL): boolean {
  const [address] = typed.split(/[?#]/, 1);
  return address !== url.origin && address !== url.origin + url.pathname;
}

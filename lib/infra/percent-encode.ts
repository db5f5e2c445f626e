/** As RFC 3986 has it. `encodeURIComponent` leaves five marks as they are. */
export function percentEncode(text: string): string {
  const encode = (mark: string): string => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(text).replace(/[!'()*]/g, encode);
}

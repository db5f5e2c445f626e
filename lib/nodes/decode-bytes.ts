/** Throws for a charset that is not known and, if `fatal`, for bytes that are not in it. */
export function decodeBytes(bytes: Uint8Array, charset: string, fatal = false): string {
  const decoder = new TextDecoder(charset, { fatal });
  // In one step, Node 20 reads windows-1252 as Latin-1, which loses € and curly quotes.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

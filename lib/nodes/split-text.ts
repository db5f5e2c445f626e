const BOUNDARIES = ["\n\n", "\n", " "];
const graphemes = new Intl.Segmenter();

/**
 * Splits text into parts of at most `limit` UTF-16 units, which join to the original. It cuts
 * after a paragraph, else a line, else a word, else between two characters as a reader sees them.
 */
export function splitText(text: string, limit: number): string[] {
  const parts: string[] = [];
  let start = 0;
  while (text.length - start > limit) {
    // Two more units show whether the last character continues past the limit.
    const length = firstPartLength(text.slice(start, start + limit + 2), limit);
    parts.push(text.slice(start, start + length));
    start += length;
  }
  return [...parts, text.slice(start)];
}

function firstPartLength(window: string, limit: number): number {
  for (const boundary of BOUNDARIES) {
    const index = window.lastIndexOf(boundary, limit - boundary.length);
    // A boundary early in the window would leave a needlessly short part.
    if (index >= limit / 2) return index + boundary.length;
  }
  const lastWholeCharacter = graphemes.segment(window).containing(limit)?.index;
  if (lastWholeCharacter) return lastWholeCharacter;

  // One character with more marks than a part can hold. Its surrogate pairs still stay whole.
  const splitsPair = limit > 1 && (window.codePointAt(limit - 1) ?? 0) > 0xffff;
  return splitsPair ? limit - 1 : limit;
}

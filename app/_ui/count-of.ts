/** "1 day", "30 days". Only for a noun whose plural adds an s. */
export function countOf(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

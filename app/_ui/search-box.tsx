import { Search } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ReactNode, useEffect, useRef } from "react";

export function useSearchText(): string {
  return useSearchParams().get("q") ?? "";
}

/** Keeps what is typed in the address, as `q`. */
export function SearchBox({ label }: { label: string }): ReactNode {
  const query = useSearchText();
  const input = useRef<HTMLInputElement>(null);
  // The address trails the keys, so it sets the text only while nobody is typing.
  useEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = query;
  }, [query]);

  return (
    <div className="relative w-full max-w-md">
      <Search className="pointer-events-none absolute top-2.5 left-3 size-4 text-muted-foreground" />
      <input
        ref={input}
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={query}
        className="h-9 w-full rounded-md border border-input bg-background pr-3 pl-9 shadow-xs max-md:text-base"
        onChange={({ target }) => keepInAddress("q", target.value)}
      />
    </div>
  );
}

/** An empty value takes the parameter out. */
export function keepInAddress(name: string, value: string): void {
  const url = new URL(location.href);
  if (value) url.searchParams.set(name, value);
  else url.searchParams.delete(name);
  history.replaceState(null, "", url);
}

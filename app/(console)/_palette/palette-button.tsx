"use client";

import { Search } from "lucide-react";
import dynamic from "next/dynamic";
import { type ReactNode, useEffect, useState } from "react";

const Palette = dynamic(() => import("./palette").then((module) => module.Palette), { ssr: false });

/** Opens the command palette, whose code is fetched on first use. */
export function PaletteButton(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [shortcut, setShortcut] = useState("");

  useEffect(() => {
    setShortcut(navigator.userAgent.includes("Mac") ? "⌘K" : "Ctrl K");
    function toggle(event: KeyboardEvent): void {
      if (!(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "k") return;
      event.preventDefault();
      setOpen((wasOpen) => !wasOpen);
    }
    addEventListener("keydown", toggle);
    return () => removeEventListener("keydown", toggle);
  }, []);

  return (
    <>
      <button
        type="button"
        aria-label="Search"
        aria-keyshortcuts="Control+K Meta+K"
        className="flex h-8 shrink-0 cursor-pointer items-center gap-2.5 rounded-md border bg-background px-2 text-muted-foreground hover:text-foreground"
        onClick={() => setOpen(true)}
      >
        <Search className="size-4" />
        <span className="max-md:hidden">Search</span>
        <kbd className="ml-auto font-sans text-xs max-md:hidden">{shortcut}</kbd>
      </button>
      {isOpen && <Palette onClose={() => setOpen(false)} />}
    </>
  );
}

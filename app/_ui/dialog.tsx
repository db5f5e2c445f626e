"use client";

import { X } from "lucide-react";
import { Dialog as Radix } from "radix-ui";
import type { ReactNode } from "react";
import { Button } from "./button";
import { cn } from "./cn";

interface Props {
  title: string;
  description: ReactNode;
  isWide?: boolean;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered. A stray click outside does not discard what is in it. */
export function Dialog({ title, description, isWide, onClose, children }: Props): ReactNode {
  return (
    <Radix.Root open onOpenChange={onClose}>
      <Radix.Portal>
        <Radix.Overlay className="fixed inset-0 z-20 flex items-start justify-center overflow-y-auto bg-black/50 p-4 md:pt-[8vh]">
          <Radix.Content
            onInteractOutside={(event) => event.preventDefault()}
            className={cn(
              "relative grid w-full grid-cols-1 gap-5 rounded-xl border bg-background p-5 shadow-xl outline-none",
              isWide ? "max-w-2xl" : "max-w-md",
            )}
          >
            <div className="grid gap-1 pr-8">
              <Radix.Title className="wrap-anywhere font-semibold text-base">{title}</Radix.Title>
              <Radix.Description className="text-muted-foreground">{description}</Radix.Description>
            </div>
            {children}
            <Radix.Close asChild>
              <Button
                variant="ghost"
                size="icon"
                aria-label="Close"
                className="absolute top-4 right-4"
              >
                <X />
              </Button>
            </Radix.Close>
          </Radix.Content>
        </Radix.Overlay>
      </Radix.Portal>
    </Radix.Root>
  );
}

export function DialogActions({
  onCancel,
  children,
}: {
  onCancel(): void;
  children: ReactNode;
}): ReactNode {
  return (
    <div className="flex justify-end gap-2">
      <Button variant="outline" onClick={onCancel}>
        Cancel
      </Button>
      {children}
    </div>
  );
}

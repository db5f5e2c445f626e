"use client";

import { Plus } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { TextField } from "@/app/_ui/field";
import { FormDialog } from "@/app/_ui/form-dialog";
import { Notice } from "@/app/_ui/notice";
import { useChange } from "@/app/_ui/rest";
import type { ToolsetView } from "@/lib/catalog/toolsets/toolset-fields";
import { ToolPicker } from "./tool-picker";

interface Props {
  /** Left out to create one. */
  toolset?: ToolsetView;
}

export function ToolsetButton({ toolset }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      {toolset ? (
        <Button variant="outline" size="small" onClick={() => setOpen(true)}>
          Edit
        </Button>
      ) : (
        <Button onClick={() => setOpen(true)}>
          <Plus />
          Create toolset
        </Button>
      )}
      {isOpen && <ToolsetDialog toolset={toolset} onClose={() => setOpen(false)} />}
    </>
  );
}

function ToolsetDialog({ toolset, onClose }: Props & { onClose(): void }): ReactNode {
  const router = useRouter();
  // The person's edits lie over the toolset as it was last read, so they undo nobody else's.
  const [opened] = useState(toolset?.revision);
  const [typedName, setName] = useState<string>();
  const [edits, setEdits] = useState<Record<string, boolean>>({});
  const name = typedName ?? toolset?.name ?? "";
  const tools = Object.entries({ ...marked(toolset?.tools ?? [], true), ...edits }).flatMap(
    ([tool, isChosen]) => (isChosen ? tool : []),
  );
  const change = useChange<ToolsetView>(
    toolset ? "PATCH" : "POST",
    toolset ? `/toolsets/${toolset.id}` : "/toolsets",
  );
  const onSuccess = toolset ? onClose : ({ id }: ToolsetView) => router.push(`/toolsets/${id}`);

  function choose(chosen: string[]): void {
    const added = chosen.filter((tool) => !tools.includes(tool));
    const removed = tools.filter((tool) => !chosen.includes(tool));
    setEdits({ ...edits, ...marked(added, true), ...marked(removed, false) });
  }

  return (
    <FormDialog
      title={toolset ? "Edit toolset" : "Create toolset"}
      description={
        toolset
          ? "Its URL stays. An app that is already connected gets another provider's tools only when it connects again."
          : "Each key or app sees only those of its tools that it may use."
      }
      submitLabel={toolset ? "Save" : "Create"}
      change={change}
      onSubmit={({ slug }) =>
        change.mutate({ name, slug, tools, baseRevision: toolset?.revision }, { onSuccess })
      }
      onClose={onClose}
    >
      <TextField
        label="Name"
        required
        maxLength={100}
        value={name}
        onChange={({ target }) => setName(target.value)}
      />
      {!toolset && (
        <TextField
          label="Short name for the URL"
          hint="Optional. Letters, digits and hyphens. It cannot be changed."
          name="slug"
          maxLength={32}
        />
      )}
      <ToolPicker chosen={tools} onChange={choose} />
      <Notice>
        {toolset?.revision !== opened &&
          "This now shows someone else's changes, with yours on top."}
      </Notice>
    </FormDialog>
  );
}

function marked(tools: string[], isChosen: boolean): Record<string, boolean> {
  return Object.fromEntries(tools.map((tool) => [tool, isChosen]));
}

"use client";

import { type ReactNode, useState } from "react";
import { Button } from "@/app/_ui/button";
import { Dialog, DialogActions } from "@/app/_ui/dialog";
import { signOutEverywhereAction } from "./actions";

export function SignOutEverywhere(): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);

  return (
    <>
      <Button variant="outline" className="w-fit" onClick={() => setAsking(true)}>
        Sign out everywhere
      </Button>
      {isAsking && (
        <Dialog
          title="Sign out everywhere?"
          description="Every browser, this one too, will have to sign in again. Your API keys keep working."
          onClose={close}
        >
          <form action={signOutEverywhereAction}>
            <DialogActions onCancel={close}>
              <Button type="submit" variant="destructive">
                Sign out everywhere
              </Button>
            </DialogActions>
          </form>
        </Dialog>
      )}
    </>
  );
}

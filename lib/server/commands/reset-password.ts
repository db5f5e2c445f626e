import { normalizeEmail, noSuchAccount } from "@/lib/access/accounts";
import { askForPassword } from "./password-prompt";
import { withServices } from "./with-services";

export async function resetPassword({ email }: { email: string }): Promise<void> {
  await withServices(async ({ accounts }) => {
    // Before the prompt, so that nobody types a password twice for a mistyped address.
    if (!(await accounts.exists(email))) throw noSuchAccount(email);
    await accounts.resetPassword(email, await askForPassword());
  });
  console.log(`Set the password of ${normalizeEmail(email)} and ended all of their sign-ins.`);
}

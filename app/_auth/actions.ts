"use server";

import { redirect } from "next/navigation";
import { CredentialsSignin } from "next-auth";
import { services } from "@/lib/server/current";
import { signIn, signOut } from "./auth";
import { readableMessage } from "./readable-message";
import { afterProviderSignIn, localPath } from "./return-path";

/** Each action answers with what went wrong, or redirects. */
export async function signInAction(form: FormData): Promise<string> {
  try {
    await signIn("credentials", {
      email: form.get("email"),
      password: form.get("password"),
      redirect: false,
    });
  } catch (error) {
    if (error instanceof CredentialsSignin) return error.code;
    throw error;
  }
  redirect(localPath(form.get("next")));
}

export async function providerSignInAction(form: FormData): Promise<void> {
  await signIn(String(form.get("provider")), { redirectTo: afterProviderSignIn(form.get("next")) });
}

export async function setUpAction(form: FormData): Promise<string> {
  const [name, email, password] = ["name", "email", "password"].map((field) => form.get(field));
  try {
    await services().organizations.setUp(String(form.get("token")), { name, email, password });
  } catch (error) {
    return readableMessage(error);
  }
  return signInAction(form);
}

export async function signOutAction(): Promise<void> {
  await signOut({ redirect: false });
  redirect("/sign-in");
}

// biome-ignore lint/style/noRestrictedImports: every other link goes through this one.
import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Every page is rendered for its request, so a prefetch would cost a request and spare none. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}

import Image from "next/image";
import type { ReactNode } from "react";

export function Brand(): ReactNode {
  return (
    <span className="flex items-center gap-2 font-semibold text-base tracking-tight">
      <Image src="/icon.svg" alt="" width={24} height={24} unoptimized />
      Patchbay
    </span>
  );
}

import { Clock, Globe, Hash, type LucideIcon, Plug } from "lucide-react";
import type { ReactNode } from "react";
import { type SimpleIcon, siPostgresql, siTelegram } from "simple-icons";

const BRANDS: Record<string, SimpleIcon> = { postgres: siPostgresql, telegram: siTelegram };

/** For providers whose mark is not free to use, or that have none. */
const SYMBOLS: Record<string, { icon: LucideIcon; hex: string }> = {
  http: { icon: Globe, hex: "0f766e" },
  slack: { icon: Hash, hex: "611f69" },
  system: { icon: Clock, hex: "52525b" },
};

export function ProviderLogo({ providerId }: { providerId: string }): ReactNode {
  const brand = BRANDS[providerId];
  const { icon: Icon, hex } = SYMBOLS[providerId] ?? { icon: Plug, hex: "52525b" };
  return (
    <span
      className="grid size-7 shrink-0 place-items-center rounded-md text-white"
      style={{ background: `#${brand?.hex ?? hex}` }}
    >
      {brand ? (
        <svg aria-hidden="true" viewBox="0 0 24 24" className="size-4 fill-current">
          <path d={brand.path} />
        </svg>
      ) : (
        <Icon className="size-4" />
      )}
    </span>
  );
}

import { DOORS } from "@/testing/built-server";
import { isClustered } from "@/testing/storage";

/** The doors differ only above the storage, so a cluster is tried through the first. */
export const EACH_DOOR = Object.entries(DOORS).slice(0, isClustered ? 1 : undefined);

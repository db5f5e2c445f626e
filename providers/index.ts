import type { ToolNode } from "@/lib/nodes";
import * as http from "./http";
import * as postgres from "./postgres";
import * as slack from "./slack";
import * as system from "./system";
import * as telegram from "./telegram";

export const builtInNodes: ToolNode[] = [
  ...Object.values(http),
  ...Object.values(postgres),
  ...Object.values(slack),
  ...Object.values(system),
  ...Object.values(telegram),
];

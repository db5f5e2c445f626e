export { describeTable } from "./describe-table";
export { execute } from "./execute";
export { listTables } from "./list-tables";
export { query } from "./query";

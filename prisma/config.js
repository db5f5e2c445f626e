import { defineConfig } from "prisma/config";

// Only `npm run migrations:*` reads this. It names the database and its scratch copy.
const { MIGRATIONS_DIALECT: dialect, MIGRATIONS_SHADOW_URL: url } = process.env;

export default defineConfig({
  migrations: { path: `${dialect}/migrations` },
  datasource: { url: `${url}_unused`, shadowDatabaseUrl: url },
});

export const OWNER = { email: "owner@example.com", password: "correct horse battery" };

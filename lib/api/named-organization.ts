/**
 * Each request of the console names the organization that its page shows. A cookie would not do:
 * another tab can change it.
 */
export const ORGANIZATION_HEADER = "patchbay-organization";

/** Stands for the header in a plain link, such as a download's. */
export const ORGANIZATION_PARAMETER = "organization";

import Type from "typebox";
import { organizationSchema, settingsChangeSchema } from "@/lib/access/organization-settings";
import { standingSchema } from "@/lib/access/organizations";
import { defineOperation, listOf, noInput, pageInput } from "@/lib/api/operation";
import { auditEventSchema } from "@/lib/audit/audit-log";
import { AUDIT_SUBJECTS } from "@/lib/audit/subjects";
import { choice, displayName } from "@/lib/nodes/fields";

export const organizationOperations = [
  defineOperation({
    id: "getMe",
    summary: "Say who is calling, in which organization and role",
    method: "GET",
    path: "/me",
    permission: "see who is calling",
    input: noInput,
    output: standingSchema,
    run: ({ caller }, { organizations }) => organizations.standingOf(caller),
  }),

  defineOperation({
    id: "createOrganization",
    summary: "Create another organization, as its owner",
    method: "POST",
    path: "/organizations",
    permission: "create an organization",
    input: Type.Object({ name: displayName({ title: "Name" }) }),
    output: organizationSchema,
    creates: true,
    run: async ({ caller, input }, { organizations, settings }) =>
      settings.get(await organizations.createAnother(caller, input.name)),
  }),

  defineOperation({
    id: "getOrganization",
    summary: "Get the organization's name and how long it keeps history",
    method: "GET",
    path: "/organization",
    permission: "see history",
    input: noInput,
    output: organizationSchema,
    run: ({ caller }, { settings }) => settings.get(caller.organizationId),
  }),

  defineOperation({
    id: "updateOrganization",
    summary: "Rename the organization, or change how long it keeps history",
    method: "PATCH",
    path: "/organization",
    permission: "manage settings",
    input: settingsChangeSchema,
    output: organizationSchema,
    run: ({ caller, input }, { settings }) => settings.update(caller, input),
  }),

  defineOperation({
    id: "deleteOrganization",
    summary: "Delete the organization and everything in it",
    method: "DELETE",
    path: "/organization",
    permission: "delete the organization",
    input: Type.Object({ name: displayName({ title: "The organization's name, to confirm" }) }),
    run: ({ caller, input }, { settings }) => settings.delete(caller, input.name),
  }),

  defineOperation({
    id: "listAuditEvents",
    summary: "List administrative changes, newest first",
    method: "GET",
    path: "/audit-events",
    permission: "see the audit log",
    input: Type.Object({
      ...pageInput.properties,
      subject: Type.Optional(choice(AUDIT_SUBJECTS, { description: "Only changes to these." })),
    }),
    output: listOf(auditEventSchema),
    run: ({ caller, input }, { audit }) => audit.list(caller.organizationId, input),
  }),
];

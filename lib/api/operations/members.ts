import Type from "typebox";
import {
  createdInvitationSchema,
  invitationSchema,
  newInvitationSchema,
} from "@/lib/access/invitations";
import { memberSchema } from "@/lib/access/members";
import { ROLES } from "@/lib/access/permissions";
import { defineOperation, listOf, noInput, pageInput } from "@/lib/api/operation";
import { choice } from "@/lib/nodes/fields";

export const memberOperations = [
  defineOperation({
    id: "listMembers",
    summary: "List the organization's members",
    method: "GET",
    path: "/members",
    permission: "see members",
    input: pageInput,
    output: listOf(memberSchema),
    run: ({ caller, input }, { members }) => members.list(caller.organizationId, input),
  }),

  defineOperation({
    id: "changeMemberRole",
    summary: "Change a member's role",
    method: "PATCH",
    path: "/members/:id",
    permission: "manage members",
    input: Type.Object({ role: choice(ROLES, { title: "Role" }) }),
    output: memberSchema,
    run: ({ caller, id, input }, { members }) => members.changeRole(caller, id, input.role),
  }),

  defineOperation({
    id: "removeMember",
    summary: "Remove a member, with their keys, private credentials and invitations",
    method: "DELETE",
    path: "/members/:id",
    permission: "manage members",
    input: noInput,
    run: ({ caller, id }, { members }) => members.remove(caller, id),
  }),

  defineOperation({
    id: "leaveOrganization",
    summary: "Leave the organization",
    method: "DELETE",
    path: "/me/membership",
    permission: "manage their own account",
    input: noInput,
    run: ({ caller }, { members }) => members.leave(caller),
  }),

  defineOperation({
    id: "createInvitation",
    summary: "Make a link that lets one person join",
    method: "POST",
    path: "/invitations",
    permission: "manage members",
    input: newInvitationSchema,
    output: createdInvitationSchema,
    creates: true,
    run: ({ caller, input }, { invitations }) => invitations.create(caller, input),
  }),

  defineOperation({
    id: "listInvitations",
    summary: "List the invitations that have not been accepted",
    method: "GET",
    path: "/invitations",
    permission: "manage members",
    input: pageInput,
    output: listOf(invitationSchema),
    run: ({ caller, input }, { invitations }) => invitations.list(caller.organizationId, input),
  }),

  defineOperation({
    id: "revokeInvitation",
    summary: "Revoke an invitation",
    method: "DELETE",
    path: "/invitations/:id",
    permission: "manage members",
    input: noInput,
    run: ({ caller, id }, { invitations }) => invitations.revoke(caller, id),
  }),
];

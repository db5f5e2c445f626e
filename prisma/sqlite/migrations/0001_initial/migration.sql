-- CreateTable
CREATE TABLE "VaultKey" (
    "version" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "fingerprint" TEXT NOT NULL,
    "sealed" BLOB,
    "keyVersion" INTEGER,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "Installation" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "RedisNamespace" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "prefix" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "passwordHash" TEXT,
    "sessionVersion" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP
);

-- CreateTable
CREATE TABLE "SignOut" (
    "sessionId" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "SignOut_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Identity" (
    "issuer" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "isLinked" BOOLEAN NOT NULL DEFAULT true,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("issuer", "subject"),
    CONSTRAINT "Identity_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Organization" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "historyDays" INTEGER,
    "modelName" TEXT,
    "modelAccount" TEXT
);

-- CreateTable
CREATE TABLE "Pause" (
    "organizationId" TEXT NOT NULL PRIMARY KEY,
    "by" TEXT NOT NULL,
    "reason" TEXT,
    "since" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    CONSTRAINT "Pause_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Membership" (
    "organizationId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,

    PRIMARY KEY ("organizationId", "userId"),
    CONSTRAINT "Membership_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Membership_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "invitedById" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Invitation_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Invitation_organizationId_invitedById_fkey" FOREIGN KEY ("organizationId", "invitedById") REFERENCES "Membership" ("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ApiKey" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "hint" TEXT NOT NULL,
    "scopes" JSONB NOT NULL,
    "access" TEXT NOT NULL,
    "providers" JSONB,
    "policy" TEXT,
    "dailyCalls" INTEGER,
    "usedDay" INTEGER NOT NULL DEFAULT 0,
    "usedCalls" INTEGER NOT NULL DEFAULT 0,
    "day" INTEGER NOT NULL DEFAULT 0,
    "dayBytes" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" DATETIME,
    "lastUsedAt" DATETIME,
    "rotatedAt" DATETIME,
    "revokedAt" DATETIME,
    "parentId" TEXT,
    CONSTRAINT "ApiKey_parentId_fkey" FOREIGN KEY ("parentId") REFERENCES "ApiKey" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "ApiKey_organizationId_userId_fkey" FOREIGN KEY ("organizationId", "userId") REFERENCES "Membership" ("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Grant" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "clientName" TEXT NOT NULL,
    "clientHost" TEXT NOT NULL,
    "server" TEXT NOT NULL,
    "scopes" JSONB NOT NULL,
    "access" TEXT NOT NULL,
    "providers" JSONB,
    "credentials" JSONB,
    "policy" TEXT,
    "dailyCalls" INTEGER,
    "usedDay" INTEGER NOT NULL DEFAULT 0,
    "usedCalls" INTEGER NOT NULL DEFAULT 0,
    "day" INTEGER NOT NULL DEFAULT 0,
    "dayBytes" INTEGER NOT NULL DEFAULT 0,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "expiresAt" DATETIME NOT NULL,
    "lastUsedAt" DATETIME,
    "revokedAt" DATETIME,
    CONSTRAINT "Grant_organizationId_userId_fkey" FOREIGN KEY ("organizationId", "userId") REFERENCES "Membership" ("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Toolset" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "slug" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "tools" JSONB NOT NULL,
    "createdById" TEXT NOT NULL,
    CONSTRAINT "Toolset_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Import" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseUrl" TEXT NOT NULL,
    "sourceUrl" TEXT,
    "revision" INTEGER NOT NULL,
    "toolCount" INTEGER NOT NULL,
    "content" BLOB NOT NULL,
    "bytes" INTEGER NOT NULL,
    "importedAt" DATETIME NOT NULL,
    CONSTRAINT "Import_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "UpstreamCheck" (
    "importId" TEXT NOT NULL PRIMARY KEY,
    "userId" TEXT NOT NULL,
    "credentialId" TEXT,
    "checkedAt" DATETIME NOT NULL,
    "problem" TEXT,
    "dueAt" DATETIME NOT NULL,
    CONSTRAINT "UpstreamCheck_importId_fkey" FOREIGN KEY ("importId") REFERENCES "Import" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ImportPreview" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "sourceUrl" TEXT,
    "content" BLOB NOT NULL,
    CONSTRAINT "ImportPreview_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "AccessToken" (
    "hash" TEXT NOT NULL PRIMARY KEY,
    "grantId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "AccessToken_grantId_fkey" FOREIGN KEY ("grantId") REFERENCES "Grant" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "OAuthArtifact" (
    "kind" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "payload" TEXT NOT NULL,
    "consumedAt" DATETIME,
    "expiresAt" DATETIME NOT NULL,

    PRIMARY KEY ("kind", "hash")
);

-- CreateTable
CREATE TABLE "Credential" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "boundTo" TEXT,
    "addedById" TEXT NOT NULL,
    "privateToId" TEXT,
    "status" TEXT NOT NULL DEFAULT 'untested',
    "statusMessage" TEXT,
    "appClientId" TEXT,
    "grantedScopes" TEXT,
    "refreshRefusal" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "lastUsedAt" DATETIME,
    CONSTRAINT "Credential_organizationId_privateToId_fkey" FOREIGN KEY ("organizationId", "privateToId") REFERENCES "Membership" ("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Credential_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "VendorApp" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "vendor" TEXT NOT NULL,
    "clientId" TEXT NOT NULL,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    CONSTRAINT "VendorApp_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ConnectAttempt" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "ConnectAttempt_organizationId_userId_fkey" FOREIGN KEY ("organizationId", "userId") REFERENCES "Membership" ("organizationId", "userId") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Execution" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "status" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "runId" TEXT,
    "requestId" TEXT,
    "callerKind" TEXT NOT NULL,
    "callerId" TEXT NOT NULL,
    "callerName" TEXT NOT NULL,
    "credentialId" TEXT,
    "credentialType" TEXT,
    "privateToId" TEXT,
    "durationMs" INTEGER NOT NULL,
    "errorCode" TEXT,
    "errorMessage" TEXT,
    "arguments" TEXT NOT NULL,
    "output" TEXT
);

-- CreateTable
CREATE TABLE "File" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT,
    "name" TEXT NOT NULL,
    "mediaType" TEXT NOT NULL,
    "size" BIGINT,
    "callerKind" TEXT NOT NULL,
    "callerId" TEXT NOT NULL,
    "callerName" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "privateToId" TEXT,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "File_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Job" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "stage" TEXT NOT NULL,
    "dueAt" DATETIME NOT NULL,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    CONSTRAINT "Job_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Approval" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "digest" TEXT,
    "status" TEXT NOT NULL,
    "tool" TEXT NOT NULL,
    "budgetId" TEXT NOT NULL,
    "runId" TEXT,
    "apiKeyId" TEXT,
    "grantId" TEXT,
    "credentialId" TEXT,
    "privateToId" TEXT,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "decidedBy" TEXT,
    "reason" TEXT,
    "expiresAt" DATETIME NOT NULL,
    CONSTRAINT "Approval_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Approval_apiKeyId_fkey" FOREIGN KEY ("apiKeyId") REFERENCES "ApiKey" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Approval_grantId_fkey" FOREIGN KEY ("grantId") REFERENCES "Grant" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "SingleRun" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "callId" TEXT NOT NULL,
    "leaseEndsAt" DATETIME,
    "expiresAt" DATETIME NOT NULL,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    CONSTRAINT "SingleRun_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Announcement" (
    "organizationId" TEXT NOT NULL PRIMARY KEY,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    "quietUntil" DATETIME NOT NULL,
    "lastError" TEXT,
    CONSTRAINT "Announcement_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "CallCounter" (
    "organizationId" TEXT NOT NULL,
    "span" TEXT NOT NULL,
    "period" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "count" INTEGER NOT NULL,

    PRIMARY KEY ("organizationId", "span", "period", "name")
);

-- CreateTable
CREATE TABLE "AuditEvent" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "action" TEXT NOT NULL,
    "actorKind" TEXT NOT NULL,
    "actorId" TEXT NOT NULL,
    "actorName" TEXT NOT NULL,
    "targetId" TEXT NOT NULL,
    "targetName" TEXT NOT NULL,
    "detail" TEXT,
    CONSTRAINT "AuditEvent_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Workflow" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "name" TEXT NOT NULL,
    "published" BOOLEAN NOT NULL,
    "ready" BOOLEAN NOT NULL,
    "toolName" TEXT,
    CONSTRAINT "Workflow_organizationId_fkey" FOREIGN KEY ("organizationId") REFERENCES "Organization" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Trigger" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "workflowId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "enabled" BOOLEAN NOT NULL,
    "offReason" TEXT,
    "holderKind" TEXT,
    "holderId" TEXT,
    "holderName" TEXT,
    "holderUserId" TEXT,
    "sealed" BLOB,
    "keyVersion" INTEGER,
    "registeredWith" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "nextAt" DATETIME,
    "deliveryCount" INTEGER NOT NULL DEFAULT 0,
    "day" INTEGER NOT NULL DEFAULT 0,
    "dayBytes" INTEGER NOT NULL DEFAULT 0,
    CONSTRAINT "Trigger_workflowId_fkey" FOREIGN KEY ("workflowId") REFERENCES "Workflow" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Delivery" (
    "triggerId" TEXT NOT NULL,
    "slot" INTEGER NOT NULL,
    "id" TEXT NOT NULL,
    "outcome" TEXT NOT NULL,
    "event" TEXT,
    "reason" TEXT,
    "runId" TEXT,

    PRIMARY KEY ("triggerId", "slot"),
    CONSTRAINT "Delivery_triggerId_fkey" FOREIGN KEY ("triggerId") REFERENCES "Trigger" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "WorkflowVersion" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "workflowId" TEXT NOT NULL,
    "number" INTEGER NOT NULL,
    "authorKind" TEXT NOT NULL,
    "authorId" TEXT NOT NULL,
    "authorName" TEXT NOT NULL,
    "authorUserId" TEXT NOT NULL,
    "sealed" BLOB NOT NULL,
    "keyVersion" INTEGER NOT NULL,
    CONSTRAINT "WorkflowVersion_workflowId_fkey" FOREIGN KEY ("workflowId") REFERENCES "Workflow" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Run" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "organizationId" TEXT NOT NULL,
    "workflowId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "source" TEXT NOT NULL,
    "triggerId" TEXT,
    "starterKind" TEXT NOT NULL,
    "starterId" TEXT NOT NULL,
    "starterName" TEXT NOT NULL,
    "privateToId" TEXT,
    "uniqueKey" TEXT,
    "idempotencyKey" TEXT,
    "intent" TEXT,
    "retryOfId" TEXT,
    "traceparent" TEXT,
    "steps" TEXT NOT NULL,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "errorCode" TEXT,
    "errorMessage" TEXT,
    "isCancelling" BOOLEAN NOT NULL DEFAULT false,
    "dueAt" DATETIME,
    "leaseId" TEXT,
    "endedAt" DATETIME,
    CONSTRAINT "Run_workflowId_fkey" FOREIGN KEY ("workflowId") REFERENCES "Workflow" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "RunEntry" (
    "runId" TEXT NOT NULL,
    "stepId" TEXT NOT NULL,
    "itemKey" TEXT NOT NULL,
    "turn" INTEGER NOT NULL,
    "status" TEXT NOT NULL,
    "errorCode" TEXT,
    "sealed" TEXT NOT NULL,
    "keyVersion" INTEGER NOT NULL,

    PRIMARY KEY ("runId", "stepId", "itemKey", "turn"),
    CONSTRAINT "RunEntry_runId_fkey" FOREIGN KEY ("runId") REFERENCES "Run" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE INDEX "SignOut_userId_idx" ON "SignOut"("userId");

-- CreateIndex
CREATE INDEX "Identity_userId_idx" ON "Identity"("userId");

-- CreateIndex
CREATE INDEX "Membership_userId_idx" ON "Membership"("userId");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_hash_key" ON "Invitation"("hash");

-- CreateIndex
CREATE INDEX "Invitation_organizationId_id_idx" ON "Invitation"("organizationId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "ApiKey_hash_key" ON "ApiKey"("hash");

-- CreateIndex
CREATE INDEX "ApiKey_organizationId_id_idx" ON "ApiKey"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Grant_organizationId_id_idx" ON "Grant"("organizationId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Toolset_organizationId_slug_key" ON "Toolset"("organizationId", "slug");

-- CreateIndex
CREATE UNIQUE INDEX "Import_organizationId_providerId_key" ON "Import"("organizationId", "providerId");

-- CreateIndex
CREATE INDEX "UpstreamCheck_dueAt_idx" ON "UpstreamCheck"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "ImportPreview_organizationId_providerId_key" ON "ImportPreview"("organizationId", "providerId");

-- CreateIndex
CREATE INDEX "AccessToken_grantId_idx" ON "AccessToken"("grantId");

-- CreateIndex
CREATE INDEX "OAuthArtifact_expiresAt_idx" ON "OAuthArtifact"("expiresAt");

-- CreateIndex
CREATE INDEX "Credential_organizationId_id_idx" ON "Credential"("organizationId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "VendorApp_organizationId_vendor_key" ON "VendorApp"("organizationId", "vendor");

-- CreateIndex
CREATE UNIQUE INDEX "ConnectAttempt_organizationId_userId_type_key" ON "ConnectAttempt"("organizationId", "userId", "type");

-- CreateIndex
CREATE INDEX "Execution_organizationId_id_idx" ON "Execution"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Execution_organizationId_tool_id_idx" ON "Execution"("organizationId", "tool", "id");

-- CreateIndex
CREATE INDEX "Execution_organizationId_status_id_idx" ON "Execution"("organizationId", "status", "id");

-- CreateIndex
CREATE INDEX "Execution_organizationId_callerId_id_idx" ON "Execution"("organizationId", "callerId", "id");

-- CreateIndex
CREATE INDEX "Execution_organizationId_credentialId_id_idx" ON "Execution"("organizationId", "credentialId", "id");

-- CreateIndex
CREATE INDEX "File_organizationId_id_idx" ON "File"("organizationId", "id");

-- CreateIndex
CREATE INDEX "File_expiresAt_idx" ON "File"("expiresAt");

-- CreateIndex
CREATE INDEX "Job_dueAt_idx" ON "Job"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Approval_digest_key" ON "Approval"("digest");

-- CreateIndex
CREATE INDEX "Approval_organizationId_status_id_idx" ON "Approval"("organizationId", "status", "id");

-- CreateIndex
CREATE INDEX "Approval_expiresAt_idx" ON "Approval"("expiresAt");

-- CreateIndex
CREATE INDEX "SingleRun_expiresAt_idx" ON "SingleRun"("expiresAt");

-- CreateIndex
CREATE INDEX "AuditEvent_organizationId_id_idx" ON "AuditEvent"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Workflow_organizationId_id_idx" ON "Workflow"("organizationId", "id");

-- CreateIndex
CREATE UNIQUE INDEX "Workflow_organizationId_toolName_key" ON "Workflow"("organizationId", "toolName");

-- CreateIndex
CREATE INDEX "Trigger_organizationId_id_idx" ON "Trigger"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Trigger_workflowId_idx" ON "Trigger"("workflowId");

-- CreateIndex
CREATE INDEX "Trigger_nextAt_idx" ON "Trigger"("nextAt");

-- CreateIndex
CREATE UNIQUE INDEX "WorkflowVersion_workflowId_number_key" ON "WorkflowVersion"("workflowId", "number");

-- CreateIndex
CREATE INDEX "Run_organizationId_id_idx" ON "Run"("organizationId", "id");

-- CreateIndex
CREATE INDEX "Run_organizationId_status_id_idx" ON "Run"("organizationId", "status", "id");

-- CreateIndex
CREATE INDEX "Run_workflowId_id_idx" ON "Run"("workflowId", "id");

-- CreateIndex
CREATE INDEX "Run_organizationId_dueAt_idx" ON "Run"("organizationId", "dueAt");

-- CreateIndex
CREATE INDEX "Run_dueAt_idx" ON "Run"("dueAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_workflowId_uniqueKey_key" ON "Run"("workflowId", "uniqueKey");

-- CreateIndex
CREATE UNIQUE INDEX "Run_organizationId_idempotencyKey_key" ON "Run"("organizationId", "idempotencyKey");

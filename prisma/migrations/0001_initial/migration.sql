-- CreateTable
CREATE TABLE "Stack" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "name" TEXT NOT NULL,
    "lastPlanAt" REAL,
    "trend" TEXT NOT NULL DEFAULT '[]'
);

-- CreateTable
CREATE TABLE "Checkpoint" (
    "stackId" INTEGER NOT NULL,
    "at" REAL NOT NULL,
    "seq" INTEGER NOT NULL,
    "memory" BLOB NOT NULL,

    PRIMARY KEY ("stackId", "at", "seq"),
    CONSTRAINT "Checkpoint_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Run" (
    "seq" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "id" TEXT NOT NULL,
    "published" BOOLEAN NOT NULL DEFAULT false,
    "reportVersion" INTEGER NOT NULL,
    "stackId" INTEGER,
    "at" REAL NOT NULL,
    "receivedAt" REAL NOT NULL,
    "proposed" BOOLEAN NOT NULL,
    "afterApply" BOOLEAN NOT NULL,
    "appliedAt" REAL,
    "appliedBy" TEXT,
    "appliedFromAt" REAL,
    "appliedFromSeq" INTEGER,
    "commit" TEXT,
    "branch" TEXT,
    "ciUrl" TEXT,
    "lineage" TEXT,
    "idempotencyKey" TEXT,
    "revision" INTEGER NOT NULL DEFAULT 0,
    "pruned" BOOLEAN NOT NULL DEFAULT false,
    "meta" TEXT NOT NULL,
    "summary" TEXT NOT NULL,
    CONSTRAINT "Run_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack" ("id") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Resource" (
    "runSeq" INTEGER NOT NULL,
    "index" INTEGER NOT NULL,
    "preview" BLOB,
    "detail" BLOB NOT NULL,

    PRIMARY KEY ("runSeq", "index"),
    CONSTRAINT "Resource_runSeq_fkey" FOREIGN KEY ("runSeq") REFERENCES "Run" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Finding" (
    "runSeq" INTEGER NOT NULL,
    "id" INTEGER NOT NULL,
    "row" TEXT NOT NULL,
    "trace" TEXT NOT NULL,
    "judgement" TEXT,
    "itemId" TEXT,

    PRIMARY KEY ("runSeq", "id"),
    CONSTRAINT "Finding_runSeq_fkey" FOREIGN KEY ("runSeq") REFERENCES "Run" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Item" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "stackId" INTEGER NOT NULL,
    "stackName" TEXT NOT NULL,
    "address" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "attribute" TEXT NOT NULL,
    "cause" TEXT NOT NULL,
    "isHazard" BOOLEAN NOT NULL,
    "replaces" BOOLEAN NOT NULL,
    "isOpen" BOOLEAN NOT NULL,
    "status" TEXT NOT NULL,
    "firstSeenAt" REAL NOT NULL,
    "lastSeenAt" REAL NOT NULL,
    "returnedAt" REAL,
    "resolvedAt" REAL,
    "ruling" TEXT,
    "rulingExpires" REAL,
    "issueUrl" TEXT,
    "state" TEXT NOT NULL,
    CONSTRAINT "Item_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Decision" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "stackId" INTEGER NOT NULL,
    "itemId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "at" REAL NOT NULL,
    "by" TEXT NOT NULL,
    "note" TEXT,
    "url" TEXT,
    "expiresAt" REAL,
    "signatures" TEXT NOT NULL,
    CONSTRAINT "Decision_stackId_fkey" FOREIGN KEY ("stackId") REFERENCES "Stack" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Share" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "runSeq" INTEGER NOT NULL,
    "title" TEXT NOT NULL,
    "scope" TEXT NOT NULL,
    "anonymized" BOOLEAN NOT NULL,
    "createdAt" REAL NOT NULL,
    "createdBy" TEXT NOT NULL,
    "expiresAt" REAL,
    "revokedAt" REAL,
    "content" BLOB NOT NULL,
    CONSTRAINT "Share_runSeq_fkey" FOREIGN KEY ("runSeq") REFERENCES "Run" ("seq") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "ApiToken" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "stackPrefix" TEXT,
    "createdAt" REAL NOT NULL,
    "createdBy" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Invitation" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "tokenHash" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "role" TEXT NOT NULL,
    "email" TEXT,
    "expiresAt" REAL NOT NULL,
    "createdBy" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "User" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "email" TEXT NOT NULL,
    "emailVerified" BOOLEAN NOT NULL DEFAULT false,
    "image" TEXT,
    "role" TEXT NOT NULL DEFAULT 'viewer',
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateTable
CREATE TABLE "Session" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "ipAddress" TEXT,
    "userAgent" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Session_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Account" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "accountId" TEXT NOT NULL,
    "providerId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "accessToken" TEXT,
    "refreshToken" TEXT,
    "idToken" TEXT,
    "accessTokenExpiresAt" DATETIME,
    "refreshTokenExpiresAt" DATETIME,
    "scope" TEXT,
    "password" TEXT,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL,
    CONSTRAINT "Account_userId_fkey" FOREIGN KEY ("userId") REFERENCES "User" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Verification" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "identifier" TEXT NOT NULL,
    "value" TEXT NOT NULL,
    "expiresAt" DATETIME NOT NULL,
    "createdAt" DATETIME NOT NULL DEFAULT CURRENT_TIMESTAMP,
    "updatedAt" DATETIME NOT NULL
);

-- CreateIndex
CREATE UNIQUE INDEX "Stack_name_key" ON "Stack"("name");

-- CreateIndex
CREATE INDEX "Stack_lastPlanAt_idx" ON "Stack"("lastPlanAt");

-- CreateIndex
CREATE UNIQUE INDEX "Run_id_key" ON "Run"("id");

-- CreateIndex
CREATE UNIQUE INDEX "Run_idempotencyKey_key" ON "Run"("idempotencyKey");

-- CreateIndex
CREATE INDEX "Run_stackId_at_seq_idx" ON "Run"("stackId", "at", "seq");

-- CreateIndex
CREATE INDEX "Run_lineage_idx" ON "Run"("lineage");

-- CreateIndex
CREATE INDEX "Run_published_idx" ON "Run"("published");

-- CreateIndex
CREATE INDEX "Run_pruned_receivedAt_idx" ON "Run"("pruned", "receivedAt");

-- CreateIndex
CREATE INDEX "Finding_itemId_runSeq_idx" ON "Finding"("itemId", "runSeq");

-- CreateIndex
CREATE INDEX "Item_stackId_isOpen_lastSeenAt_idx" ON "Item"("stackId", "isOpen", "lastSeenAt");

-- CreateIndex
CREATE INDEX "Item_isOpen_type_attribute_cause_stackName_isHazard_replaces_ruling_rulingExpires_issueUrl_idx" ON "Item"("isOpen", "type", "attribute", "cause", "stackName", "isHazard", "replaces", "ruling", "rulingExpires", "issueUrl");

-- CreateIndex
CREATE INDEX "Item_firstSeenAt_idx" ON "Item"("firstSeenAt");

-- CreateIndex
CREATE INDEX "Item_returnedAt_idx" ON "Item"("returnedAt");

-- CreateIndex
CREATE INDEX "Item_resolvedAt_idx" ON "Item"("resolvedAt");

-- CreateIndex
CREATE INDEX "Decision_stackId_idx" ON "Decision"("stackId");

-- CreateIndex
CREATE INDEX "Decision_itemId_idx" ON "Decision"("itemId");

-- CreateIndex
CREATE UNIQUE INDEX "Share_tokenHash_key" ON "Share"("tokenHash");

-- CreateIndex
CREATE INDEX "Share_runSeq_idx" ON "Share"("runSeq");

-- CreateIndex
CREATE INDEX "Share_createdAt_idx" ON "Share"("createdAt");

-- CreateIndex
CREATE UNIQUE INDEX "ApiToken_tokenHash_key" ON "ApiToken"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "Invitation_tokenHash_key" ON "Invitation"("tokenHash");

-- CreateIndex
CREATE UNIQUE INDEX "User_email_key" ON "User"("email");

-- CreateIndex
CREATE UNIQUE INDEX "Session_token_key" ON "Session"("token");

-- CreateIndex
CREATE INDEX "Session_userId_idx" ON "Session"("userId");

-- CreateIndex
CREATE INDEX "Account_userId_idx" ON "Account"("userId");

-- CreateIndex
CREATE INDEX "Verification_identifier_idx" ON "Verification"("identifier");

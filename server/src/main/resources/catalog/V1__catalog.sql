-- One script for Postgres and SQLite. Times are epoch milliseconds.

create table facts (
  name text primary key,
  value text not null
);

-- Processing's only position. Offsets from next_offset up to claim_end are being settled under
-- claim_version, by the worker that holds the epoch.
create table positions (
  topic_id text not null,
  part integer not null,
  next_offset bigint not null,
  leader_epoch integer not null,
  claim_end bigint not null,
  claim_version bigint not null,
  epoch bigint not null,
  lost bigint not null,
  primary key (topic_id, part)
);

-- Counts are kept per partition, so that workers share no rows. A part's revision rises with every
-- change to its counts and is stamped on the rows that changed.
create table revisions (
  part integer primary key,
  revision bigint not null
);

create table sources (
  source text not null,
  part integer not null,
  revision bigint not null,
  first_ingested_at bigint not null,
  last_ingested_at bigint not null,
  stored bigint not null,
  duplicate bigint not null,
  filtered bigint not null,
  dead_lettered bigint not null,
  deleted bigint not null,
  primary key (source, part)
);
create index sources_by_revision on sources (part, revision);

create table batches (
  batch text not null,
  source text not null,
  part integer not null,
  revision bigint not null,
  first_ingested_at bigint not null,
  last_ingested_at bigint not null,
  stored bigint not null,
  duplicate bigint not null,
  filtered bigint not null,
  dead_lettered bigint not null,
  deleted bigint not null,
  primary key (batch, source, part)
);

create table dead_letters (
  id text primary key,
  stage text not null,
  delivery text,
  source text not null,
  record_id text,
  batch text,
  ingested_at bigint not null,
  origin_topic text not null,
  origin_topic_id text not null,
  origin_partition integer not null,
  origin_offset bigint not null,
  code text not null,
  step text,
  field text,
  error text not null,
  failed_at bigint not null,
  attempt integer not null,
  state text not null,
  changed_by text,
  changed_at bigint,
  replay_id text,
  due_at bigint,
  truncated integer not null,
  message_key bytea,
  original bytea
);
create index dead_letters_by_source on dead_letters (source, ingested_at, origin_offset, id);
create index dead_letters_by_record on dead_letters (record_id);
create index dead_letters_by_time on dead_letters (ingested_at, origin_offset, id);
create index dead_letters_open on dead_letters (source, stage, code, field, failed_at)
  where state = 'open';
create index dead_letters_due on dead_letters (stage, due_at, ingested_at, origin_offset)
  where state = 'replaying';
create index dead_letters_by_replay on dead_letters (replay_id, state) where replay_id is not null;

create table idempotency_keys (
  key_hash text primary key,
  request_hash text not null,
  ingested_at bigint not null,
  first_counter bigint not null,
  logged integer not null,
  retried integer not null
);
create index idempotency_keys_retried on idempotency_keys (ingested_at) where retried = 1;
create index idempotency_keys_by_age on idempotency_keys (ingested_at);

create table pipelines (
  version bigint primary key,
  yaml text not null,
  change text not null,
  applied_by text not null,
  applied_at bigint not null
);

-- A table's rows hold from the pipeline version that loaded them until the next load.
create table reference_tables (
  name text not null,
  version bigint not null,
  row_count integer not null,
  rows_json bytea not null,
  primary key (name, version)
);

create table api_keys (
  name text not null,
  secret_hash text primary key,
  scopes text not null,
  source_pattern text,
  created_at bigint not null,
  revoked_at bigint
);
create unique index api_keys_in_use on api_keys (name) where revoked_at is null;

create table deletions (
  id text primary key,
  source text not null,
  batch text,
  condition bytea,
  requested_by text not null,
  requested_at bigint not null,
  up_to bigint not null,
  heartbeat bigint not null,
  deleted bigint not null,
  finished integer not null
);
create index deletions_by_source on deletions (source, requested_at);

-- The chunk of records that is leaving a source's store and is not counted yet, if there is one.
create table removals (
  source text primary key,
  turn bigint not null,
  pending bytea
);

create table tombstones (
  id text primary key,
  deleted_at bigint not null
);
create index tombstones_by_age on tombstones (deleted_at);

-- The first columns are orders from any node. The others are written by the one node that owns the
-- delivery, and only while the generation is the one that it began with.
create table deliveries (
  name text primary key,
  generation bigint not null,
  paused integer not null,
  nudges bigint not null,
  skip_id text,
  owner text,
  heartbeat bigint not null,
  delivered bigint not null,
  dead_lettered bigint not null,
  empty bigint not null,
  lost bigint not null,
  report text
);

-- Every message below next_offset is finished.
create table delivery_positions (
  name text not null,
  topic_id text not null,
  part integer not null,
  next_offset bigint not null,
  leader_epoch integer not null,
  fences text not null,
  primary key (name, topic_id, part)
);

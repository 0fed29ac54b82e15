SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE SCHEMA countersign;

CREATE SCHEMA countersign_jobs;

CREATE TYPE countersign_jobs.job_spec AS (
	identifier text,
	payload json,
	queue_name text,
	run_at timestamp with time zone,
	max_attempts smallint,
	job_key text,
	priority smallint,
	flags text[]
);

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE countersign_jobs._private_jobs (
    id bigint NOT NULL,
    job_queue_id integer,
    task_id integer NOT NULL,
    payload json DEFAULT '{}'::json NOT NULL,
    priority smallint DEFAULT 0 NOT NULL,
    run_at timestamp with time zone DEFAULT now() NOT NULL,
    attempts smallint DEFAULT 0 NOT NULL,
    max_attempts smallint DEFAULT 25 NOT NULL,
    last_error text,
    created_at timestamp with time zone DEFAULT now() NOT NULL,
    updated_at timestamp with time zone DEFAULT now() NOT NULL,
    key text,
    locked_at timestamp with time zone,
    locked_by text,
    revision integer DEFAULT 0 NOT NULL,
    flags jsonb,
    is_available boolean GENERATED ALWAYS AS (((locked_at IS NULL) AND (attempts < max_attempts))) STORED NOT NULL,
    CONSTRAINT jobs_key_check CHECK (((length(key) > 0) AND (length(key) <= 512))),
    CONSTRAINT jobs_max_attempts_check CHECK ((max_attempts >= 1))
);

CREATE FUNCTION countersign_jobs.add_job(identifier text, payload json DEFAULT NULL::json, queue_name text DEFAULT NULL::text, run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, max_attempts integer DEFAULT NULL::integer, job_key text DEFAULT NULL::text, priority integer DEFAULT NULL::integer, flags text[] DEFAULT NULL::text[], job_key_mode text DEFAULT 'replace'::text) RETURNS countersign_jobs._private_jobs
    LANGUAGE plpgsql
    AS $$
declare
  v_job "countersign_jobs"._private_jobs;
begin
  if (job_key is null or job_key_mode is null or job_key_mode in ('replace', 'preserve_run_at')) then
    select * into v_job
    from "countersign_jobs".add_jobs(
      ARRAY[(
        identifier,
        payload,
        queue_name,
        run_at,
        max_attempts::smallint,
        job_key,
        priority::smallint,
        flags
      )::"countersign_jobs".job_spec],
      (job_key_mode = 'preserve_run_at')
    )
    limit 1;
    return v_job;
  elsif job_key_mode = 'unsafe_dedupe' then
    -- Ensure all the tasks exist
    insert into "countersign_jobs"._private_tasks as tasks (identifier)
    values (add_job.identifier)
    on conflict do nothing;
    -- Ensure all the queues exist
    if add_job.queue_name is not null then
      insert into "countersign_jobs"._private_job_queues as job_queues (queue_name)
      values (add_job.queue_name)
      on conflict do nothing;
    end if;
    -- Insert job, but if one already exists then do nothing, even if the
    -- existing job has already started (and thus represents an out-of-date
    -- world state). This is dangerous because it means that whatever state
    -- change triggered this add_job may not be acted upon (since it happened
    -- after the existing job started executing, but no further job is being
    -- scheduled), but it is useful in very rare circumstances for
    -- de-duplication. If in doubt, DO NOT USE THIS.
    insert into "countersign_jobs"._private_jobs as jobs (
      job_queue_id,
      task_id,
      payload,
      run_at,
      max_attempts,
      key,
      priority,
      flags
    )
      select
        job_queues.id,
        tasks.id,
        coalesce(add_job.payload, '{}'::json),
        coalesce(add_job.run_at, now()),
        coalesce(add_job.max_attempts::smallint, 25::smallint),
        add_job.job_key,
        coalesce(add_job.priority::smallint, 0::smallint),
        (
          select jsonb_object_agg(flag, true)
          from unnest(add_job.flags) as item(flag)
        )
      from "countersign_jobs"._private_tasks as tasks
      left join "countersign_jobs"._private_job_queues as job_queues
      on job_queues.queue_name = add_job.queue_name
      where tasks.identifier = add_job.identifier
    on conflict (key)
      -- Bump the updated_at so that there's something to return
      do update set
        revision = jobs.revision + 1,
        updated_at = now()
      returning *
      into v_job;
    if v_job.revision = 0 then
      perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":1}');
    end if;
    return v_job;
  else
    raise exception 'Invalid job_key_mode value, expected ''replace'', ''preserve_run_at'' or ''unsafe_dedupe''.' using errcode = 'GWBKM';
  end if;
end;
$$;

CREATE FUNCTION countersign_jobs.add_jobs(specs countersign_jobs.job_spec[], job_key_preserve_run_at boolean DEFAULT false) RETURNS SETOF countersign_jobs._private_jobs
    LANGUAGE plpgsql
    AS $$
begin
  -- Ensure all the tasks exist
  insert into "countersign_jobs"._private_tasks as tasks (identifier)
  select distinct spec.identifier
  from unnest(specs) spec
  on conflict do nothing;
  -- Ensure all the queues exist
  insert into "countersign_jobs"._private_job_queues as job_queues (queue_name)
  select distinct spec.queue_name
  from unnest(specs) spec
  where spec.queue_name is not null
  on conflict do nothing;
  -- Ensure any locked jobs have their key cleared - in the case of locked
  -- existing job create a new job instead as it must have already started
  -- executing (i.e. it's world state is out of date, and the fact add_job
  -- has been called again implies there's new information that needs to be
  -- acted upon).
  update "countersign_jobs"._private_jobs as jobs
  set
    key = null,
    attempts = jobs.max_attempts,
    updated_at = now()
  from unnest(specs) spec
  where spec.job_key is not null
  and jobs.key = spec.job_key
  and is_available is not true;

  -- WARNING: this count is not 100% accurate; 'on conflict' clause will cause it to be an overestimate
  perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":' || array_length(specs, 1)::text || '}');

  -- TODO: is there a risk that a conflict could occur depending on the
  -- isolation level?
  return query insert into "countersign_jobs"._private_jobs as jobs (
    job_queue_id,
    task_id,
    payload,
    run_at,
    max_attempts,
    key,
    priority,
    flags
  )
    select
      job_queues.id,
      tasks.id,
      coalesce(spec.payload, '{}'::json),
      coalesce(spec.run_at, now()),
      coalesce(spec.max_attempts, 25),
      spec.job_key,
      coalesce(spec.priority, 0),
      (
        select jsonb_object_agg(flag, true)
        from unnest(spec.flags) as item(flag)
      )
    from unnest(specs) spec
    inner join "countersign_jobs"._private_tasks as tasks
    on tasks.identifier = spec.identifier
    left join "countersign_jobs"._private_job_queues as job_queues
    on job_queues.queue_name = spec.queue_name
  on conflict (key) do update set
    job_queue_id = excluded.job_queue_id,
    task_id = excluded.task_id,
    payload =
      case
      when json_typeof(jobs.payload) = 'array' and json_typeof(excluded.payload) = 'array' then
        (jobs.payload::jsonb || excluded.payload::jsonb)::json
      else
        excluded.payload
      end,
    max_attempts = excluded.max_attempts,
    run_at = (case
      when job_key_preserve_run_at is true and jobs.attempts = 0 then jobs.run_at
      else excluded.run_at
    end),
    priority = excluded.priority,
    revision = jobs.revision + 1,
    flags = excluded.flags,
    -- always reset error/retry state
    attempts = 0,
    last_error = null,
    updated_at = now()
  where jobs.locked_at is null
  returning *;
end;
$$;

CREATE FUNCTION countersign_jobs.complete_jobs(job_ids bigint[]) RETURNS SETOF countersign_jobs._private_jobs
    LANGUAGE sql
    AS $$
  delete from "countersign_jobs"._private_jobs as jobs
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < now() - interval '4 hours'
    )
    returning *;
$$;

CREATE FUNCTION countersign_jobs.force_unlock_workers(worker_ids text[]) RETURNS void
    LANGUAGE sql
    AS $$
update "countersign_jobs"._private_jobs as jobs
set locked_at = null, locked_by = null
where locked_by = any(worker_ids);
update "countersign_jobs"._private_job_queues as job_queues
set locked_at = null, locked_by = null
where locked_by = any(worker_ids);
$$;

CREATE FUNCTION countersign_jobs.permanently_fail_jobs(job_ids bigint[], error_message text DEFAULT NULL::text) RETURNS SETOF countersign_jobs._private_jobs
    LANGUAGE sql
    AS $$
  update "countersign_jobs"._private_jobs as jobs
    set
      last_error = coalesce(error_message, 'Manually marked as failed'),
      attempts = max_attempts,
      updated_at = now()
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
    returning *;
$$;

CREATE FUNCTION countersign_jobs.remove_job(job_key text) RETURNS countersign_jobs._private_jobs
    LANGUAGE plpgsql STRICT
    AS $$
declare
  v_job "countersign_jobs"._private_jobs;
begin
  -- Delete job if not locked
  delete from "countersign_jobs"._private_jobs as jobs
    where key = job_key
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
  returning * into v_job;
  if not (v_job is null) then
    perform pg_notify('jobs:insert', '{"r":' || random()::text || ',"count":-1}');
    return v_job;
  end if;
  -- Otherwise prevent job from retrying, and clear the key
  update "countersign_jobs"._private_jobs as jobs
  set
    key = null,
    attempts = jobs.max_attempts,
    updated_at = now()
  where key = job_key
  returning * into v_job;
  return v_job;
end;
$$;

CREATE FUNCTION countersign_jobs.reschedule_jobs(job_ids bigint[], run_at timestamp with time zone DEFAULT NULL::timestamp with time zone, priority integer DEFAULT NULL::integer, attempts integer DEFAULT NULL::integer, max_attempts integer DEFAULT NULL::integer) RETURNS SETOF countersign_jobs._private_jobs
    LANGUAGE sql
    AS $$
  update "countersign_jobs"._private_jobs as jobs
    set
      run_at = coalesce(reschedule_jobs.run_at, jobs.run_at),
      priority = coalesce(reschedule_jobs.priority::smallint, jobs.priority),
      attempts = coalesce(reschedule_jobs.attempts::smallint, jobs.attempts),
      max_attempts = coalesce(reschedule_jobs.max_attempts::smallint, jobs.max_attempts),
      updated_at = now()
    where id = any(job_ids)
    and (
      locked_at is null
    or
      locked_at < NOW() - interval '4 hours'
    )
    returning *;
$$;

CREATE TABLE countersign.action_calls (
    user_id bigint NOT NULL,
    idempotency_key text NOT NULL,
    digest text NOT NULL,
    created_at bigint NOT NULL,
    answer text
);

CREATE TABLE countersign.activity (
    id bigint NOT NULL,
    created_at bigint NOT NULL,
    label text NOT NULL,
    action text NOT NULL,
    type text NOT NULL,
    status text NOT NULL,
    channel text NOT NULL,
    user_id bigint,
    client text,
    collection_name text,
    record_ids text NOT NULL,
    run_id bigint,
    outcome_of bigint,
    detail text,
    changes_digest text,
    proof text
);

ALTER TABLE countersign.activity ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.activity_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.activity_records (
    record_id text NOT NULL,
    collection text NOT NULL,
    activity_id bigint NOT NULL
);

CREATE TABLE countersign.activity_seals (
    "position" bigint NOT NULL,
    last_id bigint NOT NULL,
    digests text NOT NULL,
    mac text NOT NULL
);

CREATE TABLE countersign.activity_values (
    activity_id bigint NOT NULL,
    salt text NOT NULL,
    changes text NOT NULL
);

CREATE TABLE countersign.approvals (
    id bigint NOT NULL,
    status text NOT NULL,
    idempotency_key text NOT NULL,
    user_id bigint NOT NULL,
    token_id bigint,
    channel text NOT NULL,
    client text,
    collection_name text NOT NULL,
    action_name text NOT NULL,
    record_ids text NOT NULL,
    form_values text NOT NULL,
    files text NOT NULL,
    reasoning text,
    created_at bigint NOT NULL,
    decided_by bigint,
    decided_at bigint,
    comment text,
    activity_id bigint,
    due_at bigint,
    message text,
    basis text,
    proposed_writes text,
    proposed_changes text
);

ALTER TABLE countersign.approvals ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.approvals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.batches (
    user_id bigint NOT NULL,
    workflow_id text NOT NULL,
    idempotency_key text NOT NULL,
    digest text NOT NULL,
    created_at bigint NOT NULL,
    result text NOT NULL
);

CREATE TABLE countersign.connector_credentials (
    user_id bigint NOT NULL,
    connector text NOT NULL,
    sealed bytea NOT NULL
);

CREATE TABLE countersign.conversions (
    name text NOT NULL,
    last_id bigint NOT NULL
);

CREATE TABLE countersign.events (
    id bigint NOT NULL,
    digest text NOT NULL,
    team text NOT NULL,
    user_id bigint NOT NULL,
    idempotency_key text,
    received_at bigint NOT NULL,
    data text NOT NULL
);

ALTER TABLE countersign.events ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.events_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.firings (
    id bigint NOT NULL,
    workflow_id text NOT NULL,
    type text NOT NULL,
    record_id text NOT NULL,
    due_at bigint NOT NULL,
    not_before bigint DEFAULT 0 NOT NULL
);

ALTER TABLE countersign.firings ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.firings_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.identities (
    issuer text NOT NULL,
    subject text NOT NULL,
    user_id bigint NOT NULL,
    has_lapsed integer DEFAULT 0 NOT NULL
);

CREATE TABLE countersign.links (
    hash text NOT NULL,
    purpose text NOT NULL,
    user_id bigint,
    expires_at bigint NOT NULL
);

CREATE TABLE countersign.marks (
    name text NOT NULL,
    value bigint NOT NULL
);

CREATE TABLE countersign.mcp_tasks (
    id text NOT NULL,
    run_id bigint NOT NULL,
    ending text
);

CREATE TABLE countersign.migrations (
    name text NOT NULL
);

CREATE TABLE countersign.notice_emails (
    id bigint NOT NULL,
    uid text NOT NULL,
    user_id bigint NOT NULL,
    is_for_digest integer NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    next_attempt_at bigint NOT NULL,
    subject text NOT NULL,
    link text NOT NULL
);

ALTER TABLE countersign.notice_emails ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.notice_emails_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.notice_turns (
    address text NOT NULL,
    next_at bigint NOT NULL
);

CREATE TABLE countersign.oauth_artifacts (
    model text NOT NULL,
    hash text NOT NULL,
    payload text NOT NULL,
    token_id bigint,
    expires_at bigint NOT NULL,
    consumed_at bigint
);

CREATE TABLE countersign.outbox (
    id bigint NOT NULL,
    inbox text NOT NULL,
    message text NOT NULL,
    attempts integer DEFAULT 0 NOT NULL,
    next_attempt_at bigint NOT NULL
);

ALTER TABLE countersign.outbox ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.rate_windows (
    name text NOT NULL,
    hits bigint NOT NULL,
    ends_at bigint NOT NULL
);

CREATE TABLE countersign.recovery_codes (
    user_id bigint NOT NULL,
    hash text NOT NULL
);

CREATE TABLE countersign.run_data (
    run_id bigint NOT NULL,
    data text NOT NULL
);

CREATE TABLE countersign.run_steps (
    run_id bigint NOT NULL,
    step_index integer NOT NULL,
    entry text NOT NULL,
    data text
);

CREATE TABLE countersign.runs (
    id bigint NOT NULL,
    uid text NOT NULL,
    workflow_id text NOT NULL,
    version integer NOT NULL,
    collection text NOT NULL,
    record_id text NOT NULL,
    user_id bigint NOT NULL,
    team text NOT NULL,
    trigger_type text NOT NULL,
    client text,
    idempotency_key text,
    request_digest text,
    acting_user_id bigint NOT NULL,
    token_id bigint,
    state text NOT NULL,
    status text NOT NULL,
    inbox text,
    assignee_id bigint,
    epoch bigint DEFAULT 0 NOT NULL,
    abort_requested integer DEFAULT 0 NOT NULL,
    locked_by text,
    locked_at bigint,
    ended_at bigint,
    created_at bigint NOT NULL,
    updated_at bigint NOT NULL
);

ALTER TABLE countersign.runs ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.runs_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.runtimes (
    id text NOT NULL,
    capabilities text NOT NULL,
    started_at bigint NOT NULL,
    seen_at bigint NOT NULL,
    stopped_at bigint
);

CREATE TABLE countersign.second_factors (
    user_id bigint NOT NULL,
    sealed bytea NOT NULL,
    last_period bigint NOT NULL
);

CREATE TABLE countersign.test_cases (
    id bigint NOT NULL,
    workflow_id text NOT NULL,
    name text NOT NULL,
    body text NOT NULL
);

ALTER TABLE countersign.test_cases ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.test_cases_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.tokens (
    id bigint NOT NULL,
    user_id bigint NOT NULL,
    kind text NOT NULL,
    name text,
    hash text NOT NULL,
    scopes text NOT NULL,
    created_at bigint NOT NULL,
    expires_at bigint,
    revoked_at bigint
);

ALTER TABLE countersign.tokens ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.tokens_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.trigger_members (
    workflow_id text NOT NULL,
    type text NOT NULL,
    record_id text NOT NULL
);

CREATE TABLE countersign.trigger_states (
    workflow_id text NOT NULL,
    type text NOT NULL,
    epoch bigint DEFAULT 0 NOT NULL,
    basis text,
    members_digest text,
    next_at bigint,
    resume_at bigint,
    fired_at bigint,
    is_failing integer DEFAULT 0 NOT NULL,
    error text,
    error_at bigint
);

CREATE TABLE countersign.unaddressed_notices (
    id bigint NOT NULL,
    next_attempt_at bigint NOT NULL,
    notice text NOT NULL
);

ALTER TABLE countersign.unaddressed_notices ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.unaddressed_notices_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.upload_holds (
    upload_id text NOT NULL,
    holder text NOT NULL,
    holder_id bigint NOT NULL
);

CREATE TABLE countersign.uploads (
    id text NOT NULL,
    state text NOT NULL,
    user_id bigint NOT NULL,
    token_id bigint,
    channel text NOT NULL,
    client text,
    name text NOT NULL,
    mime_type text NOT NULL,
    sha256 text,
    size bigint NOT NULL,
    created_at bigint NOT NULL,
    content bytea
);

CREATE TABLE countersign.users (
    id bigint NOT NULL,
    email text NOT NULL,
    level text NOT NULL,
    role text NOT NULL,
    team text NOT NULL,
    tags text NOT NULL,
    password_hash text,
    disabled_at bigint,
    created_at bigint NOT NULL,
    is_service integer DEFAULT 0 NOT NULL,
    notice_choice text DEFAULT 'each'::text NOT NULL
);

ALTER TABLE countersign.users ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.waits (
    id bigint NOT NULL,
    run_id bigint,
    step_index integer,
    approval_id bigint,
    kind text NOT NULL,
    reason text,
    inbox text,
    assignee_id bigint,
    since bigint NOT NULL,
    due_at bigint,
    wake_at bigint,
    event text,
    is_overdue integer DEFAULT 0 NOT NULL,
    is_approval integer DEFAULT 0 NOT NULL
);

ALTER TABLE countersign.waits ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.waits_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.workflow_triggers (
    workflow_id text NOT NULL,
    type text NOT NULL,
    is_on integer NOT NULL,
    options text
);

CREATE TABLE countersign.workflow_versions (
    workflow_id text NOT NULL,
    version integer NOT NULL,
    definition text NOT NULL,
    pins text NOT NULL,
    written_by text NOT NULL,
    published_by bigint,
    created_at bigint NOT NULL
);

CREATE TABLE countersign.workflows (
    id text NOT NULL,
    file text,
    file_triggers text,
    name text NOT NULL,
    version integer,
    draft text,
    revision integer DEFAULT 0 NOT NULL,
    fallback_inbox text,
    hidden integer,
    webhook_nonce text NOT NULL,
    archived_at bigint,
    created_at bigint NOT NULL
);

CREATE TABLE countersign_jobs._private_job_queues (
    id integer NOT NULL,
    queue_name text NOT NULL,
    locked_at timestamp with time zone,
    locked_by text,
    is_available boolean GENERATED ALWAYS AS ((locked_at IS NULL)) STORED NOT NULL,
    CONSTRAINT job_queues_queue_name_check CHECK ((length(queue_name) <= 128))
);

CREATE TABLE countersign_jobs._private_known_crontabs (
    identifier text NOT NULL,
    known_since timestamp with time zone NOT NULL,
    last_execution timestamp with time zone
);

CREATE TABLE countersign_jobs._private_tasks (
    id integer NOT NULL,
    identifier text NOT NULL,
    CONSTRAINT tasks_identifier_check CHECK ((length(identifier) <= 128))
);

ALTER TABLE countersign_jobs._private_job_queues ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign_jobs.job_queues_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW countersign_jobs.jobs AS
 SELECT jobs.id,
    job_queues.queue_name,
    tasks.identifier AS task_identifier,
    jobs.priority,
    jobs.run_at,
    jobs.attempts,
    jobs.max_attempts,
    jobs.last_error,
    jobs.created_at,
    jobs.updated_at,
    jobs.key,
    jobs.locked_at,
    jobs.locked_by,
    jobs.revision,
    jobs.flags
   FROM ((countersign_jobs._private_jobs jobs
     JOIN countersign_jobs._private_tasks tasks ON ((tasks.id = jobs.task_id)))
     LEFT JOIN countersign_jobs._private_job_queues job_queues ON ((job_queues.id = jobs.job_queue_id)));

ALTER TABLE countersign_jobs._private_jobs ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign_jobs.jobs_id_seq1
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign_jobs.migrations (
    id integer NOT NULL,
    ts timestamp with time zone DEFAULT now() NOT NULL,
    breaking boolean DEFAULT false NOT NULL
);

ALTER TABLE countersign_jobs._private_tasks ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME countersign_jobs.tasks_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

INSERT INTO countersign.action_calls VALUES
	(3, 'decided', 'w7O4wM5T_TvU44y7E7QWZaV64JUns9FmoUHE6-C8cIs', 1798876661248, '{"approvalId":1}'),
	(3, 'direct', 'Q8DM0_8pdNzgTY0zIzb-7o42kHbSg2QtaqtO1CptLmI', 1798876662979, '{"message":"Visited 1."}'),
	(3, 'pending', 'lriRBd_TU8VN2eRJIHWvTDtdbVkrhxTjpRBBr_PHrDA', 1798876683803, '{"approvalId":12}'),
	(3, 'cut off', 'vG-aI_KhIr7MyrHordbI615sUEG2yVu-V3AfMsqViGs', 1798876688781, NULL);

INSERT INTO countersign.activity VALUES
	(1, 1798876650344, 'added user 1 with the level admin, the role "admin" and the team "operations"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'sKaRouKQW3Rv:1:Kd6oPkwXafy_Yp4W1zeluF'),
	(2, 1798876650351, 'created the invitation link of user 1', 'createLink', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'sKaRouKQW3Rv:2:BfS2SWmLK5T718m1oS1BAg'),
	(3, 1798876651152, 'added user 2 with the level manager, the role "admin" and the team "operations"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, '2AZJD3eP37jh:1:JLOXCZd-TZ1PmwmVhnLib3'),
	(4, 1798876651158, 'created the invitation link of user 2', 'createLink', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, '2AZJD3eP37jh:2:RWv8F16fRFqd4YsHiDj8aQ'),
	(5, 1798876651914, 'added user 3 with the level user, the role "clerk" and the team "operations"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'WS4XSgpQmQxF:1:gvHNgUdjb_uTahauPcB5rJ'),
	(6, 1798876651921, 'created the invitation link of user 3', 'createLink', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'WS4XSgpQmQxF:2:roDPntE3Iw-x3ayXUjZtVl'),
	(7, 1798876652605, 'added user 4 with the level user, the role "treasurer" and the team "finance"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, '4ONoLpH-W4WM:1:bIBoyFg7T8qGkb5CWJ8jgo'),
	(8, 1798876652611, 'created the invitation link of user 4', 'createLink', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, '4ONoLpH-W4WM:2:R4VNgoq7m9h6jYuylkT4ge'),
	(9, 1798876653347, 'added service user 5 with the level user, the role "clerk" and the team "operations"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'eek8qyHi-VoW:1:0KFsbB1VxN_0N5VQsgU4SU'),
	(10, 1798876654103, 'created the api token 1 for user 1', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'rfVDCg-3ZFdG:1:SqmbAdB7Enrv8yv_8FpjK0'),
	(11, 1798876654822, 'created the api token 2 for user 2', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, '28CWAU0nINc8:1:uuC8JrqLXninAELxGp5wJI'),
	(12, 1798876655587, 'created the api token 3 for user 3', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'ZPuUOcnIydo2:1:rIad2ZaPwQEzA5GvVSHAXm'),
	(13, 1798876656311, 'created the api token 4 for user 4', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'CgQjdH1jXUgY:1:nVKS509d9uzK9THbQleZpq'),
	(14, 1798876657033, 'created the assistant token 5 for user 3', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'eU80lYI-XJwY:1:tMWz4W9cbL1ekReYbKFxMg'),
	(15, 1798876657787, 'created the webhook token 6 for user 3', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'sUDKbq-Wx_8F:1:tuMLPEeRB3V8y6Fny-DQFD'),
	(16, 1798876658819, 'published version 1 of the workflow "approved-action"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:1:BULhN1vaU2kF0Ryjux0PDX'),
	(17, 1798876658823, 'changed the triggers of the workflow "approved-action"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'ldqPImZD1QA-T5YChpj9TWsuLwxMKdbd8ZLS-a0bkeQ', 'Y4pX7aXbQqOf:2:8lYmk63t9hooNjLzKTZQMi'),
	(18, 1798876658830, 'published version 1 of the workflow "automatic"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:3:hRCxoejVE3wmj5VrGgMbph'),
	(19, 1798876658831, 'changed the triggers of the workflow "automatic"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'vekfS6Vjz71sbSWwZTRFJoNI7Ge2fakylcay71P-1ds', 'Y4pX7aXbQqOf:4:ro582_Xm1LIMRTBxOEizC-'),
	(20, 1798876658837, 'published version 1 of the workflow "confirm"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:5:Q_AG3wY-2mHpxM8pIY8Zuf'),
	(21, 1798876658841, 'changed the triggers of the workflow "confirm"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, '0u9xxFzlChlBY2VKTodeJIxZMgsKSOF8x1oMHrq-HD0', 'Y4pX7aXbQqOf:6:9Lr8uvt0df3CMuzkGv13ee'),
	(22, 1798876658849, 'published version 1 of the workflow "deadline"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:7:tMueMm3uIq87OdMRiofBld'),
	(23, 1798876658851, 'changed the triggers of the workflow "deadline"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'B0wW1l_SOwWvw_HAFKiT5kNMaAFw6u-DXU3FRUzlUUk', 'Y4pX7aXbQqOf:8:NkF7sgu_j3U6M882Uilod2'),
	(24, 1798876658860, 'published version 1 of the workflow "escalated"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:9:7G4XjR3Kz0DEBQqKQdM68l'),
	(25, 1798876658861, 'changed the triggers of the workflow "escalated"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 's7Sg_RZ1_97nfmZNib8ktnzeqTgCQwkI6lpmpNLfY9s', 'Y4pX7aXbQqOf:10:jOiyNGXaYfRjmNqgQkpb2P'),
	(26, 1798876658866, 'published version 1 of the workflow "event"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:11:5tB-Ej0wxyv4F6SphrJw0P'),
	(27, 1798876658867, 'changed the triggers of the workflow "event"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'ePmxN6-aSmd0-93N-FF5WaQjqRut-Ig45c82UGZ_7Yg', 'Y4pX7aXbQqOf:12:Ta1EVClBZsfAR0GCpbvbFj'),
	(28, 1798876658878, 'published version 1 of the workflow "failing"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:13:siRgGC1oSpmKqlkIFnNjtO'),
	(29, 1798876658879, 'changed the triggers of the workflow "failing"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, '-QJy9CX3eHivPMLtg9JJyGLj3Lf7kU6AKBTp2dXWQ58', 'Y4pX7aXbQqOf:14:2eH-hnoLDP57zwGYfR105J'),
	(30, 1798876658882, 'published version 1 of the workflow "ship"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'orders', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:15:uBbQPYzzeFQO82MqvL2fSk'),
	(31, 1798876658888, 'published version 1 of the workflow "for-each"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:16:cqPpGLQ5cPbzPP6zXMRUue'),
	(32, 1798876658889, 'changed the triggers of the workflow "for-each"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'keQzBBl70Ujib-xa_XRn2cYi56dm86_zchj-Th_gMi8', 'Y4pX7aXbQqOf:17:ly5u9ozAoI49m0L6xuE50s'),
	(33, 1798876658893, 'published version 1 of the workflow "hanging"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:18:36aCtvAsT6OEg-Qr9_CPmK'),
	(34, 1798876658894, 'changed the triggers of the workflow "hanging"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'hyg-zlI9qr0Xoki67QyyGHLE7CKsCXlPlbz9bU5z5QM', 'Y4pX7aXbQqOf:19:btKzmg35_RxM_rMQa24tXh'),
	(35, 1798876658898, 'published version 1 of the workflow "late-wait"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:20:nJ8wLwKqwygcskUn7n-8c9'),
	(36, 1798876658898, 'changed the triggers of the workflow "late-wait"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, '8xxwPOiqe-sALi02q_wC0B64GFIy8Rm3BoWrvJYzqdw', 'Y4pX7aXbQqOf:21:qbxCPxUrZka6a8By20y79l'),
	(37, 1798876658903, 'published version 1 of the workflow "nested"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:22:yHyqKecinAO46f1Mc2Gs2_'),
	(38, 1798876658904, 'changed the triggers of the workflow "nested"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'CeJ1U9mOFeSfkR01ocjOTlxa_8JvMSL4_lw3BP0jUoo', 'Y4pX7aXbQqOf:23:uf4eK6rtDLy5u31JzWMjnJ'),
	(39, 1798876658908, 'published version 1 of the workflow "parallel"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:24:B5NiRLfkylnoNCMnaHuTT5'),
	(40, 1798876658909, 'changed the triggers of the workflow "parallel"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'mrzYrNypRYugvYOXrA27XVGJa324op7IoN5ZnxTBoY8', 'Y4pX7aXbQqOf:25:2i5hZAW2kaqINVlN-MUvRl'),
	(41, 1798876658919, 'published version 1 of the workflow "repeatable"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:26:tP-S78r2t1Fk5SYDSloZxF'),
	(42, 1798876658923, 'changed the triggers of the workflow "repeatable"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'WwiO_qClxj2y-ogdLKnts1sWR8xpsdyZujfEUSb_HEg', 'Y4pX7aXbQqOf:27:uPZhj8CI1mYIUdX9f8IH5o'),
	(43, 1798876658931, 'published version 1 of the workflow "scheduled"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:28:ev9XI2Qri6UtaoaavsDCLA'),
	(44, 1798876658932, 'changed the triggers of the workflow "scheduled"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'Pr-Qf_zmMfDkf9L5ux3xF2yoR0UO1pYhmMkeuIt-sPo', 'Y4pX7aXbQqOf:29:l2giTTn-P1R6cmYXrtFwtl'),
	(45, 1798876658936, 'published version 1 of the workflow "timer"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:30:1HkkIokidR61IXMCx_f5Do'),
	(46, 1798876658937, 'changed the triggers of the workflow "timer"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'GsBxKg6qJnbmD4z2vTP0BVbwRgCGmRLWLxPF9XI6Zws', 'Y4pX7aXbQqOf:31:1fUp2HG59uWxLIEdacdIPd'),
	(47, 1798876658943, 'published version 1 of the workflow "two-votes"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:32:TOavxlmQojBaNmBQANIpZP'),
	(48, 1798876658945, 'changed the triggers of the workflow "two-votes"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'sDpOYyRnGbfi4Y_HEnG1sBymOaGdl4AEVlDRVFnabSk', 'Y4pX7aXbQqOf:33:klgNb5zy3eshdRZD0jT6jD'),
	(49, 1798876658949, 'published version 1 of the workflow "watched"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:34:sg-qVAE_awAtj-9cOQnj9W'),
	(50, 1798876658950, 'changed the triggers of the workflow "watched"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'dmunwnxi8IfpLdH0CCNJQreaSd9ppRH4m28L3qMzRdc', 'Y4pX7aXbQqOf:35:8lsOHWn4V8350W_ckK4ay_'),
	(51, 1798876659370, 'set their notices by email to "daily"', 'setNoticePreference', 'write', 'completed', 'api', 2, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:36:tOMtq8TV1EOb9rsiaKtgJ5'),
	(52, 1798876659430, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["1"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:39:6LBDDJYH5NlaHJNz00t25g'),
	(53, 1798876659430, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["1"]', 1, NULL, NULL, NULL, 'Y4pX7aXbQqOf:40:zHGq9W-yEEHvFMkdFei0Tb'),
	(54, 1798876659443, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["1"]', 1, NULL, NULL, 'KfBmsGs2NZ3kMaTTiF2YFu-QSonpgDxZRw3zNUDdg2o', 'Y4pX7aXbQqOf:41:XY_jOlNtmuOgL2RPtulDYb'),
	(55, 1798876659456, 'updated visits', 'update', 'write', 'completed', 'mcp', 3, NULL, NULL, '[]', 1, 54, NULL, NULL, 'Y4pX7aXbQqOf:42:1vVb_mazYgTy7RJ-UYG7GE'),
	(56, 1798876659512, 'requested the workflow "confirm" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["2"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:43:PnYXm2IZEUpa5fQxrNs-78'),
	(57, 1798876659512, 'triggered the workflow "confirm" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["2"]', 2, NULL, NULL, NULL, 'Y4pX7aXbQqOf:44:pOFfod2ukWKKS3epJ0n9B6'),
	(58, 1798876659538, 'aborted a run of the workflow "confirm"', 'abortRun', 'write', 'completed', 'api', 1, NULL, 'customers', '["2"]', 2, NULL, 'Not needed', NULL, 'Y4pX7aXbQqOf:45:vAVyEl95m7eq8lxoAmSMYA'),
	(59, 1798876659585, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["3"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:46:cXC9XZekGM_DRHS-LpuwJ-'),
	(60, 1798876659585, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["3"]', 3, NULL, NULL, NULL, 'Y4pX7aXbQqOf:47:OLRXTcDhU76V2HzGmFJ0WV'),
	(61, 1798876659589, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["3"]', 3, NULL, NULL, 'YH19Jx3lQIimno6QMytlE4AbfRJ1KvlxvYW6OfrSPEM', 'Y4pX7aXbQqOf:48:O015UnGnvQjw6JJ6uLKdAB'),
	(62, 1798876659599, 'updated visits', 'update', 'write', 'completed', 'mcp', 3, NULL, NULL, '[]', 3, 61, NULL, NULL, 'Y4pX7aXbQqOf:49:ABY_7MHq0rJA-GZG5jrk0J'),
	(63, 1798876660277, 'erased the before and after values of 1 entries', 'eraseValues', 'write', 'completed', 'cli', NULL, NULL, 'customers', '["3"]', NULL, NULL, '61', NULL, 'ibw7xH67du-L:1:VONeT_Wafb-Y_RZwOz9eIg'),
	(64, 1798876660327, 'triggered the workflow "automatic" via webhook', 'triggerWorkflow', 'write', 'completed', 'webhook', 3, NULL, 'customers', '["4"]', 4, NULL, NULL, NULL, 'Y4pX7aXbQqOf:51:OZajKG6hY1bF8ak8moEGIe'),
	(65, 1798876660331, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'webhook', 3, NULL, 'customers', '["4"]', 4, NULL, NULL, 'YTZH-OazR4JnB0ljAB_HhqfG8TAOSwXbg4Zl7oBZjuI', 'Y4pX7aXbQqOf:52:bityX68o4_xTbZnQj-E0u8'),
	(66, 1798876660334, 'updated visits', 'update', 'write', 'completed', 'webhook', 3, NULL, NULL, '[]', 4, 65, NULL, NULL, 'Y4pX7aXbQqOf:53:PYIIu3ulU921C48XfwEL3d'),
	(67, 1798876660370, 'triggered the workflow "watched" for a record that entered its watched segment', 'triggerWorkflow', 'write', 'completed', 'watch', 5, NULL, 'customers', '["6"]', 5, NULL, 'Due at 2027-01-02T07:57:40.363Z.', NULL, 'Y4pX7aXbQqOf:54:6omRG9A7EkeuBH3XEG8SXT'),
	(68, 1798876660371, 'updated visits in the step "visit" of the workflow "watched"', 'update', 'write', 'pending', 'watch', 5, NULL, 'customers', '["6"]', 5, NULL, NULL, '3ZaKg9RG_kFLhaMplhdGTkLSvXHNK1X5dN8vQm8s1Gs', 'Y4pX7aXbQqOf:55:r4QJ_y0SET9ex16v9lmCJV'),
	(69, 1798876660374, 'updated visits', 'update', 'write', 'completed', 'watch', 5, NULL, NULL, '[]', 5, 68, NULL, NULL, 'Y4pX7aXbQqOf:56:EFLkitRYI1l9UkwuOX7kYy'),
	(70, 1798876661146, 'triggered the workflow "scheduled" on its schedule', 'triggerWorkflow', 'write', 'completed', 'schedule', 5, NULL, 'customers', '["5"]', 6, NULL, 'Due at 2027-01-02T07:57:41.000Z.', NULL, 'Y4pX7aXbQqOf:57:8CWGRmHQPYM4f6ujfK09E7'),
	(71, 1798876661152, 'updated visits in the step "visit" of the workflow "scheduled"', 'update', 'write', 'pending', 'schedule', 5, NULL, 'customers', '["5"]', 6, NULL, NULL, 'WL-NOXH1uu6jsqefnoCX0nKCJ8cwk6KA9SQ-J8rvTfI', 'Y4pX7aXbQqOf:58:Sg1izABtqL_Gg33oEG8BVN'),
	(72, 1798876661159, 'updated visits', 'update', 'write', 'completed', 'schedule', 5, NULL, NULL, '[]', 6, 71, NULL, NULL, 'Y4pX7aXbQqOf:59:O4lxRcTcaGC1nlb4xfB7q0'),
	(73, 1798876661252, 'requested approval 1 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["7"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:60:MD6v0ANBJJuUxvXoYW0uY0'),
	(74, 1798876661260, 'requested approval 2 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["8"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:61:cvbnTYeyk5mvbchG9CNkVi'),
	(75, 1798876661267, 'requested approval 3 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["9"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:62:vuog-sqxAkVPSyjCi3OkVz'),
	(76, 1798876661278, 'proposed a change, as request 4 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["10"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:63:qZA5N1m9hAYb_STUOEuqJy'),
	(77, 1798876661291, 'proposed a change, as request 5 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["11"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:64:FkGOU0ZKQmz_MrM04iXKfw'),
	(78, 1798876661302, 'approved request 1 for the action "visit"', 'approveAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["7"]', NULL, NULL, 'Seen', NULL, 'Y4pX7aXbQqOf:65:V1PDnbS1NgCz7AB82SY-Gi'),
	(79, 1798876661303, 'ran the action "visit" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["7"]', NULL, NULL, 'Approved by admin@example.com.', NULL, 'Y4pX7aXbQqOf:66:WTKFMQRLvE7MmIk7lT6cbk'),
	(80, 1798876661309, 'updated visits in the action "visit"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["7"]', NULL, NULL, NULL, 'I_0Vd_pZQOUFTMlK5gy_X_L6YGEs41ULRg9NWSp0Qio', 'Y4pX7aXbQqOf:67:SWMU-SiSd21oipV1fv8bGM'),
	(81, 1798876661315, 'updated visits in the action "visit"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["7"]', NULL, 80, NULL, NULL, 'Y4pX7aXbQqOf:68:SZZRFdTSHpAPnWD1OaTMWW'),
	(82, 1798876661319, 'ran the action "visit" via MCP', 'executeAction', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["7"]', NULL, 79, NULL, NULL, 'Y4pX7aXbQqOf:69:k3-dnyt1loS3n922cVWvSA'),
	(83, 1798876661330, 'approved request 2 for the action "visit"', 'approveAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["8"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:70:opgIPgzjI7PQLo7trq5Nlz'),
	(84, 1798876661331, 'ran the action "visit" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["8"]', NULL, NULL, 'Approved by admin@example.com.', NULL, 'Y4pX7aXbQqOf:71:ByFgKlDHM-cTi9zMZdeUYF'),
	(85, 1798876661332, 'ran the action "visit" via MCP', 'executeAction', 'write', 'failed', 'mcp', 3, NULL, 'customers', '["8"]', NULL, 84, 'The action "visit" failed: A sample refusal.', NULL, 'Y4pX7aXbQqOf:72:EcQpaMaeFOVQDkcTAVQ7dv'),
	(86, 1798876661340, 'approved request 3 for the action "visit"', 'approveAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["9"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:73:FbdWIhMEZy0fAxK_0oVNzM'),
	(87, 1798876661340, 'ran the action "visit" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["9"]', NULL, NULL, 'Approved by admin@example.com.', NULL, 'Y4pX7aXbQqOf:74:cRh6PyFj7wITZrYSgGdlYi'),
	(88, 1798876661342, 'updated visits in the action "visit"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["9"]', NULL, NULL, NULL, 'dloIl1YF6-jpuVB_3mTCBArpcn5O4ukwinjFCERCg44', 'Y4pX7aXbQqOf:75:yG2zwBAZyQ2KI4I6hP9dTA'),
	(89, 1798876661347, 'updated visits in the action "visit"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["9"]', NULL, 88, NULL, NULL, 'Y4pX7aXbQqOf:76:SEwyPlcAV6s573PXrLX2r8'),
	(90, 1798876661349, 'ran the action "visit" via MCP', 'executeAction', 'write', 'unknown', 'mcp', 3, NULL, 'customers', '["9"]', NULL, 87, 'The action "visit" failed: It met an error, which is in the server''s log. The changes that it had made until then stay: updated visits of "customers" "9". It may have happened, in whole or in part: look before repeating it.', NULL, 'Y4pX7aXbQqOf:77:9tB19KCCFunsv_jzW6u1Dw'),
	(91, 1798876661361, 'approved request 4 for a proposed change', 'approveChange', 'write', 'completed', 'api', 1, NULL, 'customers', '["10"]', NULL, NULL, 'Seen', NULL, 'Y4pX7aXbQqOf:78:aXLoLvZiPxZ7KHT3-TVaAG'),
	(92, 1798876661364, 'changed 2 records', 'change', 'write', 'pending', 'api', 1, NULL, 'customers', '["10"]', NULL, NULL, 'Proposed in request 4.', 'FqZ5s0V9aH_zlupWakaX1eynI0Y53bwSLOCFf4nCHaA', 'Y4pX7aXbQqOf:79:ytt0rf-sQr_BDg15a42-QB'),
	(93, 1798876661372, 'changed 2 records', 'change', 'write', 'completed', 'api', 1, NULL, 'customers', '["10"]', NULL, 92, NULL, 'PYRaYAK6lafo8qna9lNxD7LSfZotTT505rDckPA9ULM', 'Y4pX7aXbQqOf:80:A686SLZtvNCtKIlssQl48F'),
	(94, 1798876661431, 'approved request 5 for a proposed change', 'approveChange', 'write', 'completed', 'api', 1, NULL, 'customers', '["11"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:81:o8V5OXFrOtICo9ZIisLpLs'),
	(95, 1798876661438, 'changed 2 records', 'change', 'write', 'pending', 'api', 1, NULL, 'customers', '["11"]', NULL, NULL, 'Proposed in request 5.', 'E9wtvtti2ujAKoV3F58tl1wabe99OBUMpFtpEPaMWMA', 'Y4pX7aXbQqOf:82:dhxjocnQOc7j4W9u8uT0xD'),
	(96, 1798876661450, 'changed 2 records', 'change', 'write', 'failed', 'api', 1, NULL, 'customers', '["11"]', NULL, 95, 'Write 2 of 2, to a new record of "customers", failed, so nothing was written. Another record of "customers" already has this value for "name".', NULL, 'Y4pX7aXbQqOf:83:ZVAqJocfN-rLnoDyPj3FrP'),
	(97, 1798876661462, 'requested approval 6 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["12"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:84:GmZG6Kdf15cgraEsI8dlBD'),
	(98, 1798876661470, 'rejected request 6 for the action "visit"', 'rejectAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["12"]', NULL, NULL, 'Not now', NULL, 'Y4pX7aXbQqOf:85:z87CWVJjFAozvIxDICZ5--'),
	(99, 1798876661478, 'requested approval 7 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["13"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:86:tvWDwyMBjgkhrjf18Kyya7'),
	(100, 1798876661483, 'approved request 7 for the action "visit"', 'approveAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["13"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:87:0t-SMyEfBfxl7uhsoG3aCy');
INSERT INTO countersign.activity VALUES
	(101, 1798876661484, 'ran the action "visit" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["13"]', NULL, NULL, 'Approved by admin@example.com.', NULL, 'Y4pX7aXbQqOf:88:UwLPKe37jTFWZqW3vv_yju'),
	(102, 1798876661485, 'updated visits in the action "visit"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["13"]', NULL, NULL, NULL, 'KhgMxefccO-UD1wo-5R2FAb3u7RGsE6dRr6t7RYVJMM', 'Y4pX7aXbQqOf:89:eBLFD-4D18SIXIHgbgBasu'),
	(103, 1798876661487, 'updated visits in the action "visit"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["13"]', NULL, 102, NULL, NULL, 'Y4pX7aXbQqOf:90:LDHJI72u_LiZH9SpvcC5i8'),
	(104, 1798876661488, 'ran the action "visit" via MCP', 'executeAction', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["13"]', NULL, 101, NULL, NULL, 'Y4pX7aXbQqOf:91:bX1KU0xdAwEVeYS2IxI2LG'),
	(105, 1798876662265, 'erased the before and after values of 1 entries', 'eraseValues', 'write', 'completed', 'cli', NULL, NULL, 'customers', '["13"]', NULL, NULL, '102', NULL, 'bQV85zVb-TUw:1:JDovFSkhf64L4VhHEuxd-L'),
	(106, 1798876662302, 'proposed a change, as request 8 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["14"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:92:3h6UxImLvl6IOJyQQaWkaO'),
	(107, 1798876662314, 'rejected request 8 for a proposed change', 'rejectChange', 'write', 'completed', 'api', 1, NULL, 'customers', '["14"]', NULL, NULL, 'Not now', NULL, 'Y4pX7aXbQqOf:93:NjnxHo8t6tWVNbYWtEdbgs'),
	(108, 1798876662321, 'proposed a change, as request 9 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["15"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:94:qMeJFS7-WZo8ih3b7FA8H2'),
	(109, 1798876662326, 'approved request 9 for a proposed change', 'approveChange', 'write', 'completed', 'api', 1, NULL, 'customers', '["15"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:95:aVTjXsdYDTvOuovGSx07ac'),
	(110, 1798876662327, 'updated visits', 'update', 'write', 'pending', 'api', 1, NULL, 'customers', '["15"]', NULL, NULL, 'Proposed in request 9.', '3vzaA64QpPw7KK-qJXsiQrc8r62lm3ig7L3aPz2BmDc', 'Y4pX7aXbQqOf:96:wJDKF8Iod-KxhOfg3C1v3A'),
	(111, 1798876662329, 'updated visits', 'update', 'write', 'completed', 'api', 1, NULL, 'customers', '["15"]', NULL, 110, NULL, NULL, 'Y4pX7aXbQqOf:97:rOtNbaHiF3NrkTnblkzxP8'),
	(112, 1798876662930, 'erased the before and after values of 1 entries', 'eraseValues', 'write', 'completed', 'cli', NULL, NULL, 'customers', '["15"]', NULL, NULL, '110', NULL, 'DdbNwlYLxgl-:1:-qYBczw51zrSJ562u7N_st'),
	(113, 1798876662981, 'ran the action "visit-now" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["16"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:98:M7o6RyFg1hiWHU7Z53Fni9'),
	(114, 1798876662987, 'updated visits in the action "visit-now"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["16"]', NULL, NULL, NULL, 'u-XDTCu4JgDBQ1_-wEeHQO40jk--II6Lae7A4L5KbNQ', 'Y4pX7aXbQqOf:99:3pTtwIdGXb0_AeNyLPrBr6'),
	(115, 1798876662991, 'updated visits in the action "visit-now"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["16"]', NULL, 114, NULL, NULL, 'Y4pX7aXbQqOf:100:hVEO0Ru3Tkywnf_SnhkC8r'),
	(116, 1798876662992, 'ran the action "visit-now" via MCP', 'executeAction', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["16"]', NULL, 113, NULL, NULL, 'Y4pX7aXbQqOf:101:ilSGLutjh0iye922HN7ZZy'),
	(117, 1798876663048, 'requested the workflow "hanging" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["17"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:102:y7FQM-fEMvpKd8hGTIfB3t'),
	(118, 1798876663048, 'triggered the workflow "hanging" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["17"]', 7, NULL, NULL, NULL, 'Y4pX7aXbQqOf:103:lCGU37P1QFIkqTob5qcZwU'),
	(119, 1798876663053, 'ran the action "visit-now" in the step "act" of the workflow "hanging"', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["17"]', 7, NULL, NULL, NULL, 'Y4pX7aXbQqOf:104:T7vx6gAnfxU398wyN_kize'),
	(120, 1798876663069, 'updated visits in the action "visit-now"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["17"]', 7, NULL, NULL, 'M33SHwFnh4m-KIe2e5mn0ugMBbLUbfm8Wz8txwgBZc4', 'Y4pX7aXbQqOf:105:qXFcUjpKGRPV54tgGwKlYb'),
	(121, 1798876663072, 'updated visits in the action "visit-now"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["17"]', 7, 120, NULL, NULL, 'Y4pX7aXbQqOf:106:NSItzXbIfp91pAF51KxLmO'),
	(122, 1798876663162, 'proposed a change, as request 10 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["19","18"]', NULL, NULL, 'A sample reason', NULL, 'Y4pX7aXbQqOf:107:Xztfliv2JpMxn7brqqz8mW'),
	(123, 1798876663178, 'approved request 10 for a proposed change', 'approveChange', 'write', 'completed', 'api', 1, NULL, 'customers', '["19","18"]', NULL, NULL, NULL, NULL, 'Y4pX7aXbQqOf:108:K3NsM9hl3zsgaT8SyDK65a'),
	(124, 1798876663179, 'changed 2 records', 'change', 'write', 'pending', 'api', 1, NULL, 'customers', '["19","18"]', NULL, NULL, 'Proposed in request 10.', '_oiirPMeFOLHI9JHmZlFxbBsvSeyZT49eCDhKVMSm_c', 'Y4pX7aXbQqOf:109:nlPfg0QlX45r7riVRjn0iM'),
	(125, 1798876665347, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:1:b8sKIjnru0bY2qmTsVV6Dw'),
	(126, 1798876665473, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:2:1dV-8cgkkOHIhEBOykHJBH'),
	(127, 1798876665579, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:3:x8JhUCQyAm3GDpwRLkIR9D'),
	(128, 1798876665685, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:4:WTz-Q1nY0zDt1R_Axjk1fd'),
	(129, 1798876665789, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:5:Twys4UzOhoGZ0oeuy9sZNV'),
	(130, 1798876665895, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:6:-9TQuF455BRMmfvDezKpkU'),
	(131, 1798876666001, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:7:arGoZAZyRiWFPZ0GkxVZiN'),
	(132, 1798876666109, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:8:vPys3nlAfrwbJYitTVkJJH'),
	(133, 1798876666217, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:9:T5E1NDa_xLDVtopjglPLP1'),
	(134, 1798876666323, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:10:PuuNL3RV03Y97bXJsQgAP6'),
	(135, 1798876666430, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:11:lnEwiraS5qJR_sSxyDI0xv'),
	(136, 1798876666537, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:12:i_5CKbTk2GXyqS-4gJD_Cq'),
	(137, 1798876666643, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:13:NOdrl38l9x3Moe72BpIyVj'),
	(138, 1798876666747, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:14:XaTM_hefw3NDTh6AagmcPE'),
	(139, 1798876666855, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:15:qZ35aPvjgTogfuGLs5JXEn'),
	(140, 1798876666960, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:16:WwPaemhYBmUdQrbxdSlXEN'),
	(141, 1798876667065, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:17:Hbk08I82tWLV9iQco2NRYU'),
	(142, 1798876667174, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:18:lBbxQdZ2Gf3gDeu-RYA8oq'),
	(143, 1798876667280, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:19:RcfYfuAudYEGV1NVA6BsJZ'),
	(144, 1798876667385, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:20:N9StiMLNHuXdIkiHjqW31b'),
	(145, 1798876667490, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:21:mz3TAIGBKvKsLhFvkvXjB4'),
	(146, 1798876667595, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:22:_W5niAdqjxlBe2NkE1cBzH'),
	(147, 1798876667700, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:23:G1VGHIKavcmd5Hn8WZNQ-P'),
	(148, 1798876667805, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:24:T3culaORIJMrc69GZlymvh'),
	(149, 1798876667911, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:25:dWim8RQRI9XVHkV06UdcMb'),
	(150, 1798876668017, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:26:nIHEg_BsR6rrBBbYJz2WG4'),
	(151, 1798876668123, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:27:aJ5_GTvjDx961GGBI-OP7N'),
	(152, 1798876668229, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:28:8p67oCU4E_-bjjATMjrD9W'),
	(153, 1798876668306, 'ran the action "visit-now"', 'executeAction', 'write', 'unknown', 'mcp', 3, NULL, NULL, '[]', 7, 119, 'The step was interrupted.', NULL, 'yT5IXdVPMQqn:29:Ykr9dobiBJNoJpi3YvFYbL'),
	(154, 1798876668333, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:30:C-VzI3ur1QAhNesKu2mRSX'),
	(155, 1798876668438, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:31:Pl9NVwI9SPT4TxihWEgqy0'),
	(156, 1798876668544, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:32:SPzb-hefkChkml8PJWZklz'),
	(157, 1798876668651, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:33:ScPqveZUvNJykvFLHmgUJY'),
	(158, 1798876668756, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:34:6u_19wcM3-HVDtxwrnyXAC'),
	(159, 1798876668861, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:35:q7QfFziWgRr7myb0Ipxtng'),
	(160, 1798876668966, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:36:e3OGj2tvLgbipOXPyTqQE6'),
	(161, 1798876669071, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:37:JtaFECQAWaZ5rQBVwfUtnN'),
	(162, 1798876669175, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:38:C-ZMd5tit3azvhs8n65fuc'),
	(168, 1798876669806, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:44:HOnCszB7Bo5jQFA4zlN3_e'),
	(169, 1798876669911, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:45:3sn7GYMI89ljoZifyDhh39'),
	(170, 1798876670016, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:46:6-JL7hQ9MUfx-dCXAsknUo'),
	(171, 1798876670120, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:47:YAYO-N7sUTG1zaGWvWjb3T'),
	(172, 1798876670227, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:48:wYc_iKwPfSwjUODt8bhTek'),
	(175, 1798876670540, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:51:9VJnHBNWwX6qwE6nrNz49L'),
	(176, 1798876670643, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:52:wRbtrALS2VvaWqZRAhtnDr'),
	(177, 1798876670750, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:53:l8jZR28Evg3pMZ9pOFxSuL'),
	(178, 1798876670855, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:54:TLoAa393bhv5DvY1CBO0DH'),
	(179, 1798876670960, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:55:YX6YYPaCR0GS68xAGb_jen'),
	(180, 1798876671065, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:56:gXadi8AINdXgzGWsKE6pss'),
	(193, 1798876672437, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:69:O1nKaJqpLOi57v7a1eqX6q'),
	(221, 1798876675368, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:97:sggWIhEsWW0aNSze6FvHea'),
	(222, 1798876675474, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:98:oysjXvOkXRz9cgjRgpzccb'),
	(236, 1798876676951, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:112:sI75tC3wxlqqA1rMlIRu_O'),
	(237, 1798876677056, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:113:YHLrOaRBDu2QKvEoMUQsQd'),
	(238, 1798876677163, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:114:jVPZRh_7Q2h3O2Ov-yr0b6'),
	(239, 1798876677268, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:115:FZ7VRLKGsZWvkt-kxIsgIK'),
	(240, 1798876677372, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:116:tiSBu0laajwP8DQTdpch-4'),
	(163, 1798876669281, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:39:KBS5QXfun0Ht8pso3ylbXL'),
	(164, 1798876669386, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:40:W2jD1nzvqMR2GwxCZcVpmn'),
	(165, 1798876669492, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:41:-A_i3Vb1D2LHSeoe9BejeI'),
	(166, 1798876669596, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:42:S6eYiG2A4ePOi3QvmQzihT'),
	(167, 1798876669702, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:43:f03B9dKNdYDxVEODWvFQrY'),
	(173, 1798876670332, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:49:MXrcYu6hgKNw0vv6jFfWkJ'),
	(174, 1798876670436, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:50:s6UigM423cCe0gqPnrDBuW'),
	(181, 1798876671175, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:57:pGzQ35Ch6gvq_rDMQQuldQ'),
	(182, 1798876671280, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:58:yl6dt1INidJv9s5hXIZjAS'),
	(183, 1798876671385, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:59:2Lp2RO-Fj5Zx6uz3jiV5MR'),
	(184, 1798876671490, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:60:qtx12e300eKYLJjrM2mmxb'),
	(185, 1798876671595, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:61:MerL15JNChXLbrzzkF5i2z'),
	(186, 1798876671700, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:62:0uTXd0JI2FgQzzMIQg2H9C'),
	(187, 1798876671805, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:63:i-8Rgn431mE88-6iCng1Uy'),
	(188, 1798876671911, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:64:tZc_mho_YLlF4YHwVQ9WuI'),
	(189, 1798876672016, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:65:aDSRwfCdASiQ0dRs7zjNZc'),
	(190, 1798876672124, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:66:KuMbORxuN3PtBTDeztEl9q'),
	(191, 1798876672229, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:67:tsjQfI8B2PGfKo1uvsrCFD'),
	(192, 1798876672332, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:68:WcR6dODZADp8G-da58uY1u');
INSERT INTO countersign.activity VALUES
	(194, 1798876672542, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:70:5hdz9uLh1sB7iTVRNDZSjO'),
	(195, 1798876672645, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:71:QZ5rd6HCDov5FzvctT1cqv'),
	(196, 1798876672749, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:72:Rp6EYwfg7fVUrSARIFPam5'),
	(197, 1798876672853, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:73:rhuwPzvR5-yRL58OLuv-55'),
	(198, 1798876672957, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:74:I7I7NYLqIQKWHU3HrMKHpd'),
	(199, 1798876673062, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:75:q8sabacqGMLSqXI46gxHyD'),
	(200, 1798876673166, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:76:QUUpSZZiO6ZrpNqC6RgpIg'),
	(201, 1798876673270, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:77:59mplygk56eFD3CkVH0Jo7'),
	(202, 1798876673374, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:78:OYoYiTqfKJp-YFU_th88_0'),
	(203, 1798876673478, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:79:SVAjZxAuYhqfxf-mRhsr9z'),
	(204, 1798876673583, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:80:WQRf8OuNhm8GMmt_amvdfy'),
	(205, 1798876673687, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:81:VSq9Nn74a6Ipk8etLV85v2'),
	(206, 1798876673791, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:82:gl4O5Tsg0UV4nG9VCZ2xFg'),
	(207, 1798876673896, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:83:bubDdOfdKSMF0KedugoSd9'),
	(208, 1798876674001, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:84:GDpLYLoFa0GFLZFNxtq7Yd'),
	(209, 1798876674105, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:85:zJTT3qlrM-KtOx-HdJHzN3'),
	(210, 1798876674210, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:86:s06Q8d1jBgP826lWG9Qifs'),
	(211, 1798876674314, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:87:PdJVXbVJECNzjvm1DOHHem'),
	(212, 1798876674419, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:88:wSkgm0QCz2NhPxbLn5MZdB'),
	(213, 1798876674523, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:89:2UKNS2TMivF3VgQ8m70BWD'),
	(214, 1798876674628, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:90:fngJ8H2PM506sFFJB3ZALy'),
	(215, 1798876674732, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:91:zKa7Pbh3bJGBGyr61_dlOI'),
	(216, 1798876674838, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:92:Jt0maQ_a1luCynbd_C-KdL'),
	(217, 1798876674943, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:93:PufZN4QUBKn3cm2WC2OzEj'),
	(218, 1798876675048, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:94:FlIVVc0pl187t05w53T3yK'),
	(219, 1798876675154, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:95:NP_fPMCECFceO-JwIyz6Jk'),
	(220, 1798876675262, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:96:GHaF1lg3FnfsOP8qwa8fr7'),
	(223, 1798876675579, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:99:5aDyGw_okL_r0oLOhCxCOk'),
	(224, 1798876675685, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:100:3AnkoCHSK0dY0LbVAT3VVI'),
	(225, 1798876675790, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:101:U0hTzCS8BArBKp7GmJDcAv'),
	(226, 1798876675900, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:102:fgA1J5euic95E3R35v3svg'),
	(227, 1798876676006, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:103:XsQW4_78vGcvAyK361olrk'),
	(228, 1798876676112, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:104:XRQ55cW-RHued4pabsH__3'),
	(229, 1798876676218, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:105:1meO0AuaLgUpmsKZ__X1Q4'),
	(230, 1798876676322, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:106:1LY_iwvwCaUQDVDLMQ0F9X'),
	(231, 1798876676427, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:107:4sp00uQwU9Hr5m2LqWDvft'),
	(232, 1798876676531, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:108:_odwsuoUn2WQ471NLmgKPq'),
	(233, 1798876676636, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:109:fwkx0bmyuUfyaS0RmGtgIV'),
	(234, 1798876676741, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:110:TrQQw5SbaE6BMuhgVMSotd'),
	(235, 1798876676846, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:111:5skGZ6lJ6l4u5MOjedluUC'),
	(241, 1798876677478, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:117:9V6-coDmXY0Hg-v0XkQlbj'),
	(242, 1798876677583, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:118:AmOVTjVnm8Yh1pKoyF3lUs'),
	(243, 1798876677690, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:119:J700xGf5Hq0Q_n2xFuXd5J'),
	(244, 1798876677795, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:120:3Ke_RfQQHbR4_Srjki-nHJ'),
	(245, 1798876677899, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:121:E25J_grZouZR6sWGBPp6Cn'),
	(246, 1798876678004, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:122:-_YmPSuQf8gEtUnMRyDUHN'),
	(247, 1798876678111, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:123:rSvK4pAz6rsGaXslhtk2zV'),
	(248, 1798876678216, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:124:7Ii_GfNcJrDgDga3tNMMi3'),
	(249, 1798876678320, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:125:lMtAZjpwDLXjUGPXa77pNE'),
	(250, 1798876678425, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:126:VXRYvtkw_G0eKLsRPu-lwv'),
	(251, 1798876678530, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:127:FDBpu6QgWm7Grm0jnPIbKm'),
	(252, 1798876678635, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:128:FVsNh3uZFnZbg4MIYUoWAJ'),
	(253, 1798876678740, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:129:UJsyDHWyXfmlzsMlWVt3EL'),
	(254, 1798876678844, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:130:g62dUdnwVFehGobjqCOqBI'),
	(255, 1798876678949, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:131:9fj3orPRP6GKDVgOPzADsO'),
	(256, 1798876679054, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:132:gow5kqrZKemBZhLk7cLWUJ'),
	(257, 1798876679159, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:133:prkRVuefoIuUIchySNhLoi'),
	(258, 1798876679264, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:134:TIDoLUo9K-lOb7agnGqVC7'),
	(259, 1798876679368, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:135:hHZOfKCybtydJitcHrrqlX'),
	(260, 1798876679473, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:136:L7vryYCNgUzRj8HJb9uJvG'),
	(261, 1798876679579, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:137:mXBsUc5as8oG2jcDfw4GNG'),
	(262, 1798876679683, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:138:7lwa8nWDrCZi3fC5-3IV-l'),
	(263, 1798876679788, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:139:gZvAo75v1SX8leJOdPv89r'),
	(264, 1798876679894, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:140:8Aj9Ebsz7sTeJD2JjIqraj'),
	(265, 1798876679999, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:141:iRx41jpuF6Oio2CjxJQto3'),
	(266, 1798876680104, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:142:v0dIw_ntHiUU3Dp0dY0mue'),
	(267, 1798876680210, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:143:MX5zwHXbmsCoafN6maRQwx'),
	(268, 1798876680296, 'changed 2 records', 'change', 'write', 'unknown', 'system', NULL, NULL, NULL, '[]', NULL, 124, 'Outcome unknown: the change was interrupted, and may or may not have happened. Look before asking for it again.', NULL, 'yT5IXdVPMQqn:144:be2fvUfaq7pfEVokPX7eM5'),
	(269, 1798876680316, 'read the approval request 10', 'getApproval', 'read', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:145:gtDB1WpuXf6M1bCEeeVMcp'),
	(270, 1798876680391, 'requested the workflow "timer" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["20"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:146:ML1uSR0aztEonNZPqEU-L7'),
	(271, 1798876680391, 'triggered the workflow "timer" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["20"]', 8, NULL, NULL, NULL, 'yT5IXdVPMQqn:147:EJyY5kFdINIz7h4X15UpSU'),
	(272, 1798876680433, 'requested the workflow "deadline" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["21"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:148:fuhEDM23YhdfRQna7dX5rq'),
	(273, 1798876680433, 'triggered the workflow "deadline" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["21"]', 9, NULL, NULL, NULL, 'yT5IXdVPMQqn:149:7T3G8ZIFzMytbYCrJLPCQa'),
	(274, 1798876680460, 'requested the workflow "event" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["22"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:150:5pH1tkHFNKEMNymAkTQcpd'),
	(275, 1798876680460, 'triggered the workflow "event" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["22"]', 10, NULL, NULL, NULL, 'yT5IXdVPMQqn:151:ZiJUl5Ayw5X0j_cQQoneip'),
	(276, 1798876680484, 'requested the workflow "nested" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["23"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:152:eLjttzTN5rOUQWW5SvBc5d'),
	(277, 1798876680484, 'triggered the workflow "nested" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["23"]', 11, NULL, NULL, NULL, 'yT5IXdVPMQqn:153:YeWUprTzHl2Mc-xQvoEAuD'),
	(278, 1798876680511, 'requested the workflow "failing" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["24"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:154:YmvMcvz25oMk4J3qA00U83'),
	(279, 1798876680511, 'triggered the workflow "failing" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["24"]', 12, NULL, NULL, NULL, 'yT5IXdVPMQqn:155:gEP7aNjNYd9PCJijdQXm0z'),
	(280, 1798876680526, 'requested the workflow "approved-action" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["25"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:156:x9WboNlutWcCdNP65N-5lY'),
	(281, 1798876680526, 'triggered the workflow "approved-action" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["25"]', 13, NULL, NULL, NULL, 'yT5IXdVPMQqn:157:Pv9GhiF3fFpFerz0Z3JyBD'),
	(284, 1798876680561, 'assigned the step "visit" of the workflow "confirm" to user 1', 'assignRun', 'write', 'completed', 'api', 2, NULL, 'customers', '["26"]', 14, NULL, NULL, NULL, 'yT5IXdVPMQqn:160:3mDioW3LiK_LeZAj3ONcpn'),
	(285, 1798876680579, 'requested the workflow "two-votes" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["27"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:161:EJxN7xrc4XtaB6TMWTvVBX'),
	(286, 1798876680579, 'triggered the workflow "two-votes" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["27"]', 15, NULL, NULL, NULL, 'yT5IXdVPMQqn:162:9U8vb2r823DNMq7QM9R7kd'),
	(287, 1798876680594, 'approved the step "visit" of the workflow "two-votes", as 1 of 2', 'answerStep', 'write', 'completed', 'api', 2, NULL, 'customers', '["27"]', 15, NULL, 'Fine', NULL, 'yT5IXdVPMQqn:163:RUQ3SjzPk9p55xM-FzAlvU'),
	(288, 1798876680608, 'requested the workflow "parallel" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["28"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:164:GtsIB8jzc5FZOj8z-ocusv'),
	(289, 1798876680608, 'triggered the workflow "parallel" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["28"]', 16, NULL, NULL, NULL, 'yT5IXdVPMQqn:165:-GE5TKqvxYdvnus7CM22jy'),
	(291, 1798876680638, 'requested the workflow "late-wait" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["29"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:167:s5BMF-veB4MhlJH-NAah-r'),
	(292, 1798876680639, 'triggered the workflow "late-wait" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["29"]', 17, NULL, NULL, NULL, 'yT5IXdVPMQqn:168:JSydPC8_PoLmigmZsSkgth'),
	(296, 1798876680674, 'answered the step "visit" of the workflow "confirm"', 'answerStep', 'write', 'completed', 'api', 1, NULL, 'customers', '["30"]', 18, NULL, NULL, NULL, 'yT5IXdVPMQqn:172:c8NbeDU6zjaYKTE0aOxvdp'),
	(299, 1798876680698, 'requested the workflow "for-each" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["31"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:175:djj3LaKhlopJdia37QIjpe'),
	(300, 1798876680698, 'triggered the workflow "for-each" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["31"]', 19, NULL, NULL, NULL, 'yT5IXdVPMQqn:176:9RUGBMstKUHshDU_0DFvtZ'),
	(302, 1798876680715, 'updated shipments in the step "ship" of the workflow "for-each"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'orders', '["2"]', 19, NULL, 'Approved by admin@example.com.', 'lTyG5NclB__n6Z1mGfPnPbVeuv9IaQpEY693FVpSVEk', 'yT5IXdVPMQqn:178:5eGefkG2b8NNACqRqCO_6g'),
	(304, 1798876683764, 'requested the workflow "escalated" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["32"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:180:xDBG4-mpGOMyq9UWOdBhNN'),
	(305, 1798876683764, 'triggered the workflow "escalated" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["32"]', 20, NULL, NULL, NULL, 'yT5IXdVPMQqn:181:rUbrjQt9sxFPnP1BpU-sTb'),
	(306, 1798876683780, 'requested a file upload via MCP', 'requestActionFileUpload', 'write', 'completed', 'mcp', 3, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:182:3CsPZpip8l1eK2LmVMEAwR'),
	(307, 1798876683788, 'uploaded a file of 13 bytes', 'uploadFile', 'write', 'completed', 'mcp', 3, NULL, NULL, '[]', NULL, NULL, 'sha256 7f3b5f9b75d717aaa4cad00acec169c2a653e242c93fab3fef1ed4a44b961845', NULL, 'yT5IXdVPMQqn:183:vzao_iYna0fV0xMM0A2KR0'),
	(308, 1798876683797, 'requested approval 11 for the action "attach" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["33"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:184:lvXJMHqdbL-RocJIgj9zhi'),
	(309, 1798876683805, 'requested approval 12 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["34"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:185:Wu1slUYd3Fk39TafHTLGMW'),
	(310, 1798876683810, 'requested approval 13 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["35"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:186:pYSnrkaGP14fVO04EcfwVI');
INSERT INTO countersign.activity VALUES
	(311, 1798876683816, 'requested approval 14 for the action "visit-many" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["36","37"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:187:5v5bR-2DZWXWFBtZRERqBO'),
	(312, 1798876683822, 'requested approval 15 for the action "visit-any" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '[]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:188:jJKF09BCJb9HiW-bH4blKn'),
	(313, 1798876683828, 'proposed a change, as request 16 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["39"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:189:pHof0xdhONFxiqSlRkLbvC'),
	(314, 1798876683837, 'proposed a change, as request 17 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["40"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:190:Gn7Q5Bs3QQpHS8YNl7hPp5'),
	(315, 1798876683842, 'requested approval 18 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["41"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:191:UV-UHptbCt0Gze5TFZo7ja'),
	(316, 1798876683848, 'tried to approve the approval request 18', 'decideApproval', 'write', 'failed', 'api', 1, NULL, NULL, '[]', NULL, NULL, 'The record has changed since this was requested (note), so the action was not run. Look at it again, and decide anew.', NULL, 'yT5IXdVPMQqn:192:XTfQvfEBc7mqGrgMpms8mn'),
	(317, 1798876683851, 'proposed a change, as request 19 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["42"]', NULL, NULL, 'A sample reason', NULL, 'yT5IXdVPMQqn:193:8tnByjhUgimbeQXfYRoAuI'),
	(318, 1798876683863, 'tried to approve the approval request 19', 'decideApproval', 'write', 'failed', 'api', 1, NULL, NULL, '[]', NULL, NULL, 'The rows have changed since this was proposed, so nothing was written. Look at them again, and decide anew.', NULL, 'yT5IXdVPMQqn:194:HZkiI65mifye9xB2JmwfBw'),
	(319, 1798876683978, 'added user 6 with the level user, the role "clerk" and the team "operations"', 'addUser', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:195:597edfiukUAgUKjyz4ilBK'),
	(282, 1798876680550, 'requested the workflow "confirm" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["26"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:158:aEgQ27MPJsn6HxhOE4G2Ce'),
	(283, 1798876680550, 'triggered the workflow "confirm" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["26"]', 14, NULL, NULL, NULL, 'yT5IXdVPMQqn:159:8jlpg_5N1IyPPiOfBRq4N8'),
	(290, 1798876680620, 'answered the step "legal" of the workflow "parallel"', 'answerStep', 'write', 'completed', 'api', 1, NULL, 'customers', '["28"]', 16, NULL, NULL, NULL, 'yT5IXdVPMQqn:166:dR2kwi2xA-L6EJwzx358VN'),
	(293, 1798876680647, 'sent the event "verdict"', 'sendEvent', 'write', 'completed', 'webhook', 3, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:169:moaO6wzVOPRfAiUucj3WP9'),
	(294, 1798876680663, 'requested the workflow "confirm" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["30"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:170:5DYwl1If4XGH1r8KrZWeQj'),
	(295, 1798876680663, 'triggered the workflow "confirm" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["30"]', 18, NULL, NULL, NULL, 'yT5IXdVPMQqn:171:1TgH_oaYK6l9txfIjhM466'),
	(297, 1798876680683, 'updated visits in the step "visit" of the workflow "confirm"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["30"]', 18, NULL, 'Approved by admin@example.com.', 'Lnny7cXGYjMqW1yuZTZlAJI_WXcUpMvo7oOBBVMLl68', 'yT5IXdVPMQqn:173:DiHcWvUIt9d5eC8YcCMuXR'),
	(298, 1798876680688, 'updated visits', 'update', 'write', 'failed', 'mcp', 3, NULL, NULL, '[]', 18, 297, 'The record had changed, so nothing was written.', NULL, 'yT5IXdVPMQqn:174:nTfiA-FrP6wNTJgeKaB2jz'),
	(301, 1798876680710, 'answered the step "ship" of the workflow "for-each"', 'answerStep', 'write', 'completed', 'api', 1, NULL, 'customers', '["31"]', 19, NULL, NULL, NULL, 'yT5IXdVPMQqn:177:lnzpO-zWl6akXEy4ZAg0la'),
	(303, 1798876680722, 'updated shipments', 'update', 'write', 'completed', 'mcp', 3, NULL, NULL, '[]', 19, 302, NULL, NULL, 'yT5IXdVPMQqn:179:6GCGgNQ01P83lUzTs-PA-P'),
	(320, 1798876683981, 'bound user 6 to the identity provider http://127.0.0.1:45279/', 'bindUser', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:196:peq6CoA2MDARKGaNDp4m7O'),
	(321, 1798876683983, 'signed in through the identity provider', 'signIn', 'write', 'completed', 'web', 6, NULL, NULL, '[]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:197:yXitKTlQCkQ_Ep8HEbsx8_'),
	(322, 1798876687001, 'requested the workflow "hanging" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["43"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:198:BXtFdgML-caD1f9WFxo7it'),
	(323, 1798876687001, 'triggered the workflow "hanging" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["43"]', 21, NULL, NULL, NULL, 'yT5IXdVPMQqn:199:1M86unHzl_bWSr047w7ht5'),
	(324, 1798876687004, 'ran the action "visit-now" in the step "act" of the workflow "hanging"', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["43"]', 21, NULL, NULL, NULL, 'yT5IXdVPMQqn:200:9sko2NrHIwGggO0k7IwqvC'),
	(325, 1798876687008, 'updated visits in the action "visit-now"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["43"]', 21, NULL, NULL, 'IUPunYH4P1H3_CtVtpnWuu0zzFkiTZKowUaHRzwMD0A', 'yT5IXdVPMQqn:201:HHY9Ee__01FKa6NOGwCLu0'),
	(326, 1798876687011, 'updated visits in the action "visit-now"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["43"]', 21, 325, NULL, NULL, 'yT5IXdVPMQqn:202:IIWNV4l-U1i7wLw9pbQtCK'),
	(327, 1798876687122, 'requested the workflow "repeatable" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["44"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:203:wcoLB8nqNu2yFk2NWps1yW'),
	(328, 1798876687122, 'triggered the workflow "repeatable" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["44"]', 22, NULL, NULL, NULL, 'yT5IXdVPMQqn:204:uMrMgbyirQ6FOU5CCYgH99'),
	(329, 1798876687124, 'ran the action "visit-once" in the step "act" of the workflow "repeatable"', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["44"]', 22, NULL, NULL, NULL, 'yT5IXdVPMQqn:205:8udesOJ2aFMYrZ5KjpcPrU'),
	(330, 1798876687128, 'updated visits, note in the action "visit-once"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["44"]', 22, NULL, NULL, 'xE6A_NqbgKqRNFf2bSf9iq1Guw_FRNxVK3JM-3JeCp4', 'yT5IXdVPMQqn:206:7HQr81aiiR7yYBD7PExE-6'),
	(331, 1798876687129, 'updated visits, note in the action "visit-once"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["44"]', 22, 330, NULL, NULL, 'yT5IXdVPMQqn:207:1N_mrBh1I_43NdVK727Jnb'),
	(332, 1798876687242, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["45"]', NULL, NULL, NULL, NULL, 'yT5IXdVPMQqn:208:iPkB8UvPyBu27_FgG-biiz'),
	(333, 1798876687242, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["45"]', 23, NULL, NULL, NULL, 'yT5IXdVPMQqn:209:808oKM0s_Ef8KaIE8sxB0s'),
	(334, 1798876687244, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["45"]', 23, NULL, NULL, 'U8AqNZmLlEM9G_jPjAtMa59uOv1CrdhNQTlB5CUq0po', 'yT5IXdVPMQqn:210:X0iBIaBbay7gPdUUWgeJc2'),
	(335, 1798876688643, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["46"]', NULL, NULL, NULL, NULL, 'dNgQMighagHe:1:SYOIId4_AnDpuasnThsk15'),
	(336, 1798876688644, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["46"]', 24, NULL, NULL, NULL, 'dNgQMighagHe:2:J7pQOAjDQ-XO_fZ6ZU88f0'),
	(337, 1798876688674, 'requested approval 20 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["47"]', NULL, NULL, 'A sample reason', NULL, 'dNgQMighagHe:3:xoJ4RvKfVtaPA8LxithJcU'),
	(338, 1798876688688, 'approved request 20 for the action "visit"', 'approveAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["47"]', NULL, NULL, NULL, NULL, 'dNgQMighagHe:4:87khcrS4gazGNh85H2Zp5Y'),
	(339, 1798876688698, 'ran the action "visit" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["47"]', NULL, NULL, 'Approved by admin@example.com.', NULL, 'dNgQMighagHe:5:LfzcNVNsfka721MIWy10qT'),
	(340, 1798876688702, 'updated visits in the action "visit"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["47"]', NULL, NULL, NULL, '68CH_wghzdNp3B_OLB85aUvqNqQV7L1scFYucvaGOaY', 'dNgQMighagHe:6:mzq8l4GSRnKFq9ObHJN-zi'),
	(341, 1798876688717, 'updated visits in the action "visit"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["47"]', NULL, 340, NULL, NULL, 'dNgQMighagHe:7:bdgfEoYabm0xSfy0VyDynj'),
	(342, 1798876688781, 'ran the action "visit-now" via MCP', 'executeAction', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["48"]', NULL, NULL, 'A sample reason', NULL, 'dNgQMighagHe:8:4cDqW5DQlnVgJEcqV_xxus'),
	(343, 1798876688782, 'updated visits in the action "visit-now"', 'update', 'write', 'pending', 'mcp', 3, NULL, 'customers', '["48"]', NULL, NULL, NULL, '36r7eLRH5BF1yTTsN9hvnRsFpYUdAFTW36dHW5cvw0U', 'dNgQMighagHe:9:auEGw5NJuFUI6w2bSr-A0K'),
	(344, 1798876688784, 'updated visits in the action "visit-now"', 'update', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["48"]', NULL, 343, NULL, NULL, 'dNgQMighagHe:10:-V4L_0bEnybccYzgHYjQUv'),
	(345, 1798876688886, 'proposed a change, as request 21 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["50","49"]', NULL, NULL, 'A sample reason', NULL, 'dNgQMighagHe:11:xfQEPP3NxypYlaXSFACxrk'),
	(346, 1798876691921, 'requested approval 22 for the action "visit-many" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["51"]', NULL, NULL, 'A sample reason', NULL, 'dNgQMighagHe:12:dcAus0qCOkF9TOBE4M0M5S'),
	(347, 1798876691927, 'proposed a change, as request 23 via MCP', 'proposeChange', 'write', 'completed', 'mcp', 3, NULL, 'customers', '["52"]', NULL, NULL, 'A sample reason', NULL, 'dNgQMighagHe:13:luiuIRDoVd8MHRhlr2b3j4'),
	(348, 1798876691935, 'approved request 21 for a proposed change', 'approveChange', 'write', 'completed', 'api', 1, NULL, 'customers', '["50","49"]', NULL, NULL, NULL, NULL, 'dNgQMighagHe:14:_slGr9cghx7xcaV8DRoJge'),
	(349, 1798876691935, 'changed 2 records', 'change', 'write', 'pending', 'api', 1, NULL, 'customers', '["50","49"]', NULL, NULL, 'Proposed in request 21.', 'knCCafC5iujWOOhy6tIkNT3eehjfBV2CFR8rVql5tEM', 'dNgQMighagHe:15:-SfeFakshiSCX8U1fyVRUi');

INSERT INTO countersign.activity_records VALUES
	('1', 'customers', 53),
	('1', 'customers', 52),
	('1', 'customers', 54),
	('2', 'customers', 57),
	('2', 'customers', 56),
	('2', 'customers', 58),
	('3', 'customers', 60),
	('3', 'customers', 59),
	('3', 'customers', 61),
	('3', 'customers', 63),
	('4', 'customers', 64),
	('4', 'customers', 65),
	('6', 'customers', 67),
	('6', 'customers', 68),
	('5', 'customers', 70),
	('5', 'customers', 71),
	('7', 'customers', 73),
	('8', 'customers', 74),
	('9', 'customers', 75),
	('10', 'customers', 76),
	('11', 'customers', 77),
	('7', 'customers', 78),
	('7', 'customers', 79),
	('7', 'customers', 80),
	('8', 'customers', 83),
	('8', 'customers', 84),
	('9', 'customers', 86),
	('9', 'customers', 87),
	('9', 'customers', 88),
	('10', 'customers', 91),
	('10', 'customers', 92),
	('1', 'orders', 92),
	('11', 'customers', 94),
	('11', 'customers', 95),
	('12', 'customers', 97),
	('12', 'customers', 98),
	('13', 'customers', 99),
	('13', 'customers', 100),
	('13', 'customers', 101),
	('13', 'customers', 102),
	('13', 'customers', 105),
	('14', 'customers', 106),
	('14', 'customers', 107),
	('15', 'customers', 108),
	('15', 'customers', 109),
	('15', 'customers', 110),
	('15', 'customers', 112),
	('16', 'customers', 113),
	('16', 'customers', 114),
	('17', 'customers', 118),
	('17', 'customers', 117),
	('17', 'customers', 119),
	('17', 'customers', 120),
	('19', 'customers', 122),
	('18', 'customers', 122),
	('19', 'customers', 123),
	('18', 'customers', 123),
	('19', 'customers', 124),
	('18', 'customers', 124),
	('20', 'customers', 271),
	('20', 'customers', 270),
	('21', 'customers', 273),
	('21', 'customers', 272),
	('22', 'customers', 275),
	('22', 'customers', 274),
	('23', 'customers', 277),
	('23', 'customers', 276),
	('24', 'customers', 279),
	('24', 'customers', 278),
	('25', 'customers', 281),
	('25', 'customers', 280),
	('26', 'customers', 283),
	('26', 'customers', 282),
	('26', 'customers', 284),
	('27', 'customers', 286),
	('27', 'customers', 285),
	('27', 'customers', 287),
	('28', 'customers', 289),
	('28', 'customers', 288),
	('28', 'customers', 290),
	('29', 'customers', 292),
	('29', 'customers', 291),
	('30', 'customers', 295),
	('30', 'customers', 294),
	('30', 'customers', 296),
	('30', 'customers', 297),
	('31', 'customers', 300),
	('31', 'customers', 299),
	('31', 'customers', 301),
	('2', 'orders', 302),
	('32', 'customers', 305),
	('32', 'customers', 304),
	('33', 'customers', 308),
	('34', 'customers', 309),
	('35', 'customers', 310),
	('36', 'customers', 311),
	('37', 'customers', 311),
	('39', 'customers', 313),
	('40', 'customers', 314),
	('41', 'customers', 315);
INSERT INTO countersign.activity_records VALUES
	('42', 'customers', 317),
	('43', 'customers', 323),
	('43', 'customers', 322),
	('43', 'customers', 324),
	('43', 'customers', 325),
	('44', 'customers', 328),
	('44', 'customers', 327),
	('44', 'customers', 329),
	('44', 'customers', 330),
	('45', 'customers', 333),
	('45', 'customers', 332),
	('45', 'customers', 334),
	('46', 'customers', 336),
	('46', 'customers', 335),
	('47', 'customers', 337),
	('47', 'customers', 338),
	('47', 'customers', 339),
	('47', 'customers', 340),
	('48', 'customers', 342),
	('48', 'customers', 343),
	('50', 'customers', 345),
	('49', 'customers', 345),
	('51', 'customers', 346),
	('52', 'customers', 347),
	('50', 'customers', 348),
	('49', 'customers', 348),
	('50', 'customers', 349),
	('49', 'customers', 349);

INSERT INTO countersign.activity_seals VALUES
	(1, 2, '[[1,"uc9w13NepQt11-musEtzVS"],[2,"JiN2tuEuatoXfe1d4GygM5"]]', 'm4b4TXZbl6R7LzPyYgf2QwoE8dgr3B3CbQAUR4zeMn8'),
	(2, 4, '[[3,"XEN6qlCraMi281KlmSXb3Q"],[4,"ZbBPWchiMevMoPwwDVHRqn"]]', 'lF54LEGP2fL2jofYzE0Oqh-rubWLRojYTn5SlGB18VI'),
	(3, 6, '[[5,"HEucbtR2MrXUyYM_FxeclV"],[6,"TTe8mMV5CR_bydon82J-QO"]]', 'RwvhTOnSJVafcU5IgAPmgDpxDwBCD-_RQcFt8L1LGMs'),
	(4, 8, '[[7,"KX8EWZ93SyV1RJKzUaAKyJ"],[8,"iqpmI57_VD0PRiei02ze95"]]', '9y2FRW1y9mydEnn3UQESX_1vQbujGd9hur8IqECwbPo'),
	(5, 9, '[[9,"djZCRcWINabqCKA02YmGwX"]]', '26sQWNulU-Jkj139FXLGG3bJ_RydoJgPS5WwXFQquZI'),
	(6, 10, '[[10,"Rde1MP1B0bGhmMEUi09yO3"]]', 'M5NAE9nAfDXNng0yvUWVou39soRT7IR7B9IEMPr9PH0'),
	(7, 11, '[[11,"YjpcR60-qvFehVaHudK1sy"]]', '3oq-LBu9m-IsYmXK42BkxktWg52UozjQsbqeTyl0iik'),
	(8, 12, '[[12,"lC3JkQYoocd-ioWmtbvpaq"]]', '834eJIZric0IecLFR_IANwD99clxCYDq9BcKKjKn5V0'),
	(9, 13, '[[13,"b2T4MQFRI6NpFxRiJKUk3x"]]', 'nwKdDTwp4oFSYtx0yJpO_zK85RXbrHhEDxL8Fy0-tk8'),
	(10, 14, '[[14,"TCrR4Uza-xzJnT9lrt2Rf8"]]', '5hPyA-Aj3LPQXdAwi8-6GSdIm3tr8-lD4qrn-gn75MI'),
	(11, 15, '[[15,"dsYNbFeeED1VKVFGB2ZVNm"]]', 'ghOUmy-8AWgLPoDU4XZdXDp135DU19uSP6mDYg6xgDE'),
	(12, 50, '[[16,"aaJn8Ayy9hKGT_PGIfKbW4"],[17,"Xk37ZBbVJW3MZTxYeaHhzV"],[18,"MM-jw1I1pL1zK_8kPIlTfx"],[19,"Vxpa4q_ibuLCg5Czsq5UVF"],[20,"gIhfm-CgO-MyimlfjpxkQ_"],[21,"IFWI79w1cYchPgu0D1K5ro"],[22,"MFFNFTzTqvyEha2nQoOvkw"],[23,"KAZDltnYi3K4Nubqk24JTR"],[24,"vYiNBJYdVbd-SKuff_xSDH"],[25,"ixarIYCsJvUTZEkJ5IPw1l"],[26,"4fjjc4gx2y_6I2jZIwlhF-"],[27,"aJwUV9MOmweQoBSNm2glom"],[28,"tBETrv23XMQlPsCWekPK_r"],[29,"NArYpQzMYk9HxS7-VzY7YZ"],[30,"o5z4S_VNMky4kcJGkCDnSW"],[31,"969s0t-0PsZs_vWrN9Up4C"],[32,"Sp5spRa_WfkDzJg3a85G_k"],[33,"lEjKzLZkz-DgCFKg0oafnu"],[34,"XUv1bZ_Ch-jwBahIQc30jy"],[35,"tCRplpIUlerP3RMV4lc7qH"],[36,"BwBWydoAzcmqm0V7xlaOK8"],[37,"PKKRQ7-PRxcuW4W6B6uowO"],[38,"ihUnOPO_nA2elrRufrwQ1r"],[39,"xmCHGT5MhiVlG6horg3YdP"],[40,"VXnA1Nnl4CdNF8RvXHmaje"],[41,"g0NkSjkVUW870SAtbuzKXR"],[42,"t4zqR0BQQY84k0Rzsp5LHC"],[43,"JEWXEYpGvJ5S79bo4xep9C"],[44,"zThDOpzbXwlOT7OE4HGcr-"],[45,"HgGVmRj5-PxcVVmu1WlKEa"],[46,"eZfTRtKGzO9ZqGZBlvscFD"],[47,"TqGtPvIS7c7IGyKSDloY0J"],[48,"jQZuGStWdP7CAndLgpUV_U"],[49,"j0ev7wCoTckTXJFKAZYQ6S"],[50,"ihQoitEKqUkwP6L10bT7u5"]]', 'nHL0wnRgoq7cMElAFUVc7Hx7yt-d8BX-a0rwLy4-Uag'),
	(13, 62, '[[51,"tXfOiWn1bDELFy5gbthNQ4"],[52,"snKsUUH0moeoC_qmz6VwK8"],[53,"qgchZKZQOrQpux5svbf2Ki"],[54,"zMsHK0Db8NAs1I3g6DVNpQ"],[55,"cqN48gFB_NXh1uBoUrBliI"],[56,"tklN1UnqhzcHj6jEg9z0F1"],[57,"bg2v-VRBpzES0qCo8IdTCe"],[58,"VeVK1ETMssZP2HKj63Q598"],[59,"SaPMM5v6I8Ut-h1m3UReNR"],[60,"DevzpfGqSxL-Fk_qw5eFW9"],[61,"eif2duGVlgp0K7fRKfWH6W"],[62,"jdx8SSThihXqARj3z5bsh9"]]', 'Z7muwpPpBGBt5Gkkm2IyMN8DjUt3vgobf9kE3EsTcsA'),
	(14, 63, '[[63,"mdE426-pThCB5qKhtrW8H7"]]', 'Nr7BzpYWe9_1Y1h55_NHEW9MFYYg6igV803e6nncUng'),
	(15, 69, '[[64,"fpLWWJSYivlOKkrHLkgN9Y"],[65,"dkTy2dv9z-lV00NRBHAe93"],[66,"VVqTo4nRkhPFK4-E2my7AJ"],[67,"qZSUoAqh3o0XMnnt81nsNN"],[68,"-c7Auh8wNfnL7ym2GxIXYD"],[69,"QoPgyS61Z43u7064VIs8ig"]]', 'N3srt-qJBrnZoWou3QLgr7-znxZ8dM_gwpCep-iTIPQ'),
	(16, 93, '[[70,"2HkQiCSWYJSsXTN1nQRhcY"],[71,"7lVFFHlBJKB2LjJrzACZDh"],[72,"WUKE8rmbSPp4NOKSAzwX6a"],[73,"x4UVeVDdWKRLzFMCKZiJl4"],[74,"f26hOvZiqxqNkW2YYxU_yG"],[75,"ygbPgu8tdICnAgNVdN_ze-"],[76,"MFxxGZW4vJD_36WNL8wnsL"],[77,"ss2BhHpxFUe4JT6kAgy5ar"],[78,"fx5w8bbqVXCixeCLFJUck8"],[79,"FDERzmJs3fvq6w3J9kmaCa"],[80,"2pQCsRctVox4fGG37lDnx5"],[81,"mmw0O66aJRk0HRsP2OQVZN"],[82,"qgi6lopwObs5C0-O_R4Dsg"],[83,"g7U6uuZm82Q-jZPrnAiLkh"],[84,"1HTHOuVldvVkwrflkArtmb"],[85,"Lb2rb4oiU6pC11QgJJsIBc"],[86,"Ce-iWY4B6dUXNYwGFzs0j5"],[87,"8QDDhWAcVAXm9cTfYC4f_Q"],[88,"pT0RugZCHuRG8BLPGGxq8m"],[89,"Ow4T7GIyCnlosencob9ava"],[90,"lTFG0mL9RBYCJzi2-DmFXa"],[91,"8l8Li1xbYiVQITOIe8HGa5"],[92,"TCfTbG3t6hvLiRU4KMZGu_"],[93,"rGCpmlzd1opfzRjikyj6bA"]]', 'agng1jJ1Cbcn2yD34v8cRb6pLWVhW84zF1G_L3DRZhA'),
	(17, 104, '[[94,"8SGIYDKWgUb7Hla7j3cAkx"],[95,"ViZACKU_iFXagbqRW_5I8c"],[96,"S4tWLMvDhbjor5Zh-_BkOA"],[97,"iaRxVGRunajs1u-503APRw"],[98,"1lhzhZ1-dN3CBOfVT1N6xP"],[99,"-u2FzQo0yeD4TUPCM4jD9n"],[100,"9MozsHd1CTa3XUEp4KEdCg"],[101,"BH5loKIaGOu79CpD__HMWi"],[102,"f9G24auMIirXh6SIJZsKqi"],[103,"NPba1-6q5LY5PHs_lXXuw4"],[104,"f8O188td-XNn53rJLAjfRU"]]', 'Ssrc8a_-3WiPUzCgsZ94YEF52uQaQ5urlhczXy6Hf80'),
	(18, 105, '[[105,"h2b--Z29w5oJHws55wHij5"]]', 'kXuJED5NcXJVk-UhsbGOO0IxArD3UrbY3LHKcSkkGZg'),
	(19, 111, '[[106,"FXeIAke88aW3tEtkqxYzg8"],[107,"dVfpoiK657tCpPqBY8FlBL"],[108,"kJ8LfS4CanvLTHTCPxYBoj"],[109,"D30IKugDmbC403fl_j6r0z"],[110,"SsM6-ZCQuaPWJql4M12aZO"],[111,"3k6uEwhae-LCxRozzrAy6g"]]', 'ughGqSfvethwKtehKwBO1IlsymysHyOBeFqcwnZ0nyA'),
	(20, 112, '[[112,"8c9pqGoYQiS7g3fMEHiYet"]]', 'XIMZ2NjBxAy40e9lmWGvloQ2yZjyE4YGh1UcGZWb2K4'),
	(21, 124, '[[113,"5rWP8cnqjzEiombUp-IoFN"],[114,"j6_qZjeWFZcXMg2YZSyRhu"],[115,"dPReuY4wpNgJmjDT7su23s"],[116,"L_RXBbbpbF-5oisEJ3h6T8"],[117,"0q49JLsZW5WuKunFq0c6yu"],[118,"61uINrwNyeDGK2djSP905W"],[119,"5GpDr-V7RSQ5V_dQfXecjP"],[120,"-RbyJiGmQ8JeYRhZuu7tbf"],[121,"yikcqFmfTWx1oDhyhfJYZH"],[122,"wDThoWb7o-HjG54MmgFcqA"],[123,"C6jB2CvQdeX5AP8o2E8iL0"],[124,"ngHdN4X9dAR9wFvk51vppP"]]', 'wOIUVslvPBRTqZ3j1ATPcnxT4Awlf1pvCVfgPdLqF-M'),
	(22, 129, '[[125,"HPES9kvJvhMUeQUtvVAbXz"],[126,"88HRq7ldFAp4WnKyQomehC"],[127,"NbpOV0ZESqnrF7cf0UR_9n"],[128,"_HRrMjxdzAZp0-XqdD02Eu"],[129,"t0GW2gq9v_ruL7LaZ8YUxM"]]', '9zs3ZWlExdl7ak4DUxhM1zWOkDhofpdn0XtWq0QvODw'),
	(23, 134, '[[130,"xZuNwVb5v_dO58R9G4I1uA"],[131,"N2_z0cjEuszfNhE8v2AI_8"],[132,"irJEVGbEaCuCwKryF2AHXX"],[133,"EgW6pbf47jyW9wug8KAHfl"],[134,"qWaK_LnWHDloxNbBrxhUx8"]]', 'joAwEIUUXmH5hnEppNewXjoyBDfUGRm26HVAVtiYbnM'),
	(24, 139, '[[135,"GoJO_L0tEUnIg5Eb_h03GJ"],[136,"ee4VEQWS7_FasUF9x0loo4"],[137,"qyKWSoQuEVWjRmgrgEmYKQ"],[138,"ugHT4cNyz7mthB7H60qHzh"],[139,"xJzLpw3XNf28EhtjLrBbuy"]]', 'x42sAZbzR44A-R5EqfTQtg1nakWrrggEaeKkp7yR_8w'),
	(25, 144, '[[140,"vEi8nJeJXRftRWBeyC5Fc0"],[141,"DupC3k3c6SY3yE4MklMv0u"],[142,"4Klu-YuvZ48TlmzYwEa9WH"],[143,"b7byNhkHRA0nfGbg26aF63"],[144,"tsByYGQoQ7JXKQh5kR2EpT"]]', 'hJs70jEAAceWw7egk3kARgsKdH4cnwlKQGMrQAZ3U4E'),
	(26, 148, '[[145,"TY_4EHA80jN6J59tiq7oAt"],[146,"hBWwa1AgQmSFfJLun8hmaI"],[147,"nYFj-k1_GWnBEDzVsvT8EA"],[148,"Jxg54FWEtrAms7MkifVk0o"]]', 'hH9q-eT9zR8vCcDws2BDwx9tXzNnISZJmNFKxHc2LM4'),
	(27, 154, '[[149,"6tDT8wnYwhWUq0XgxtPv48"],[150,"fURyJdn9QEzws2wWxRAiZg"],[151,"P5Xgkm3JiVBXFWZ3lLU5-Y"],[152,"ejr2Bten1nDZ74BG9_G3Wy"],[153,"THU6XJaGTTjIoZdbFW_0pn"],[154,"8t2JTNLBFq9LquJZdL4-4x"]]', 'MsqL6BTfFTvFrdGyRDSP5Zn6pnJ5b93HEYFIzDEwnrA'),
	(28, 159, '[[155,"be0Tr1DVekTCcrUOVTBgax"],[156,"sz71X2E5DGWynMWUQlYfTu"],[157,"mMHBSN-FOv8ifn0Enq262A"],[158,"DTdHgXq78iUdhvX_Y8LwYf"],[159,"YZY5dra8UqNq8RKSVZINms"]]', 'fFd6KPGzMXaA3bvDTi22NXn7VGjxSPu6qrR3zX68Xn4'),
	(29, 164, '[[160,"s0XxinpXrzINRvPHfp5UnO"],[161,"fABQReqDTeRu_u8vUPb-U7"],[162,"7dXUGwzwQOncavsOIZqXlS"],[163,"LdlnRxbXyJQeBNqey2WbEB"],[164,"5aMit_y7cduBVJ0xr5BJ70"]]', '74KyCqWCUZyY1kbjH9w-gbdSTPfkXh6hTM9jS-1IUog'),
	(30, 169, '[[165,"gv70OKL3cMfEiqs4Ud5fr9"],[166,"g4SDaUVas3Qfv1gg_DHEFV"],[167,"IZ7Gv2W2kiJcZkoy6X8rnc"],[168,"9HlQGhkKWK5YYeislSyoHM"],[169,"hPKAq9H7qtN7DYmYzYJcdB"]]', 'rHoHp5nptvadzQcgAeJpHoVfQHHfcmnzYD7Dj-tJwBE'),
	(31, 173, '[[170,"Y4g99K0MZhIZ6uruzblRy1"],[171,"sROZgosGZj6gdH8eUXoW3P"],[172,"yYn3qD4_vWumZOEoJs9zf8"],[173,"HieXx7LBARzBfG9JuRHwDW"]]', '0qozfIdH3fp6mJvepuZ0cYC8EhY6gIN9ZPvhdXvIyVA'),
	(33, 183, '[[179,"RYgb1nQ_DdobhJXs4byvxv"],[180,"865fUCLd5I9lZkzrGLwEeL"],[181,"kIEX1xbIGBkSCd8S9-DsZ8"],[182,"E-oON2VHRP9c8m6AX-TzAg"],[183,"-vwvZmIJjqjFHNerUJ6MfY"]]', '03sQzJlsHzEXKGuxwwNIHD29U6la2C4Ie4GW0zGe--A'),
	(34, 188, '[[184,"8cZsAbd_Pwi8G3bawCSPM8"],[185,"ExOwJGao9_Sp4EHLY25ti2"],[186,"ufncUn5KCb6FIfdyFoBvxB"],[187,"8tz00gVaGg9U0pLzsUinmL"],[188,"JfXxwt_ifgcqbQazwPFwC4"]]', 'OZOy5pa0DwcNRPVhS2yJ-8QTgVjo-PvhOo9xxPW7B5c'),
	(35, 192, '[[189,"_jP-7gzf2YezYEhMGetPIV"],[190,"PE5QURP3U2h9Bax6B_UvTm"],[191,"gj1-tbU8VW_iwlYifmKY3h"],[192,"aQ3KHZjPsCF8BlF0maPzEy"]]', 'bedYAKWNNigbOHn6NOkkhF75uCDhufpzZmm0WuzZvrc'),
	(36, 197, '[[193,"-PVrx6l73wjCw7u1OAR1ki"],[194,"lPp3g4cOm9QvutkLEFtUxe"],[195,"-BuX9bXXm0P9buxOPJK5Zl"],[196,"-xeu-3bSi33nxWp6pB5URv"],[197,"IGvsKwnmu36XKszh1p7Clv"]]', '00jH1jfJl2fftX_kxGmeTsbloJuv2Y2V6I8yio-op1o'),
	(37, 202, '[[198,"h66o43crTmcWvzaO7OPbnl"],[199,"wjxpUKoakqPKbjFGXpnp2s"],[200,"HoX94mvqFSe51LrCiOYAVF"],[201,"jQ6Bpk6EjOqVjcosqSiQfZ"],[202,"4ls3k8iXgsY7SnOGAXvBio"]]', 'BUSYGI3HZMeQ75jxl3NEtm4W8qPhsFUqu5fp4IkuG6s'),
	(38, 207, '[[203,"ngSEW3y9QI_CA9pTcfIiZN"],[204,"3yMn7TmsU80q6RTOOjZFnx"],[205,"QCYwywWQA_2NbWqAk-i3OS"],[206,"7eE6tPLygfasZNs7EanL_s"],[207,"KJku4ILMW08My3Bv-YRsgI"]]', '0C3_0rsK8RJNLj0pxoVGK-1uT9-CiYXEoU_7a8vwlD8'),
	(39, 212, '[[208,"YyepvD9AueD9inBKb8LEaQ"],[209,"cHAm-erobGqk9WDKBf9Uec"],[210,"iNWu65BbqCqbenBRsTRc9Q"],[211,"oxgYSjEM9-ilJciuBlo3wU"],[212,"QtbhNuuWCJyHoHnc3CSP7Z"]]', 'hG0hYdJUhSJx7H9roEFSfNQHHPR4CfdtMKKVWmtr2xs'),
	(40, 217, '[[213,"ho3BgbOMMo-4KI07TMg7AU"],[214,"RVEhf14Ri9gXNmVVXPhyyr"],[215,"HDlB4d31CRBs-shgUoKRpE"],[216,"pxjLZ4IZk8Tc7-8znTTgSw"],[217,"R9X9nUmz1rsjN1BH_bkbKa"]]', 'mi6oFH9-prXMu4HFBZmLXDdF4Sfm4m5w10sHPvUCMS4'),
	(42, 226, '[[222,"PlPoMRbCbWVZplrYuYmcFG"],[223,"o_JVjF7Axy-hj04eqXVA1I"],[224,"AZqPfIoAnGH55ou5ltKpmb"],[225,"k4tuZBaT78bxtWvA6vB1Jw"],[226,"XTuQ-i0kAP8GV6P18CvWfi"]]', 'PxT692vrs5CdG3BXdNze4BpmtcY4piIVJBClrUAG-iQ'),
	(43, 231, '[[227,"2fHLDaxFt9K73-sAUNVt0_"],[228,"9mBvMItOCEddVdj2eg2uIT"],[229,"dVoCGzEdQ_bsMqYBlc7wAe"],[230,"BsPPGDRExM1KSr2QDEgJzg"],[231,"gA334clqqf15aTO10Spby7"]]', '-1SI1SrkauMGXTjxzN5j5tpsuTvR5IJgg-uqz5uWVdA'),
	(47, 250, '[[246,"39FZrpxzyTNxtETvO7GbWP"],[247,"b0yUCfrvI17GU9H7CR8EB2"],[248,"bHtsjNTewa8uTv3CQmRkwe"],[249,"25R0IvKhfP0rOes1bG5lE3"],[250,"mjU-qDbOcWQX8xxT5h3c7v"]]', '6FfOzwIWlJe__l-Gv25yyWTvd6NAy81wDbZgze9UQns'),
	(48, 255, '[[251,"_L33-YxfXsK5zT7wU9Ou_d"],[252,"x7XUAirDPXv4zQdxA_yAvO"],[253,"Z0zRW24vPBNzGAdP7NvDuE"],[254,"8rPCZjzL82EnsWqr7gvSYb"],[255,"J0EwMf144xEgj9iysoyzi-"]]', '5n9w77_5uqctzIzNz3V7LHBHeHtLXogyWCd2NKmB5RU'),
	(50, 264, '[[261,"4dhv3VhxRqrzW_pZlnizqk"],[262,"9koMAFhGwcWd1ABx_RkLfv"],[263,"VPAAKQANJRZPIlTkdGmrAg"],[264,"cZ3Wl0H2C2E1-lvNjwUFu3"]]', 'ZZEg5fq7Uv1Tp9UOlIuVq3NmGXkhbqTkYcbl7QOfwQk'),
	(51, 277, '[[265,"hHlBtALhej7RGCoPiqlUz2"],[266,"Cd176k4zrP-XaV-qa_xMnB"],[267,"eZw2OI0TSlCJrD_ZOpKaw6"],[268,"D19AQMOKX896Jfhm2GoqiV"],[269,"jSpTVtBbbELcq7c86hf8Jl"],[270,"V3BoyzmxylG1f2WA6MC7Ga"],[271,"QXnO67CGQrQankL7Q70W1B"],[272,"VzR2S4l-aunbiLd3_ltzHz"],[273,"QobpFchCS5Vm1U3EEOznX_"],[274,"qWtHJJ-Y1x4YCe5G9zGthq"],[275,"vRRpB3FdTWHrauak3EpUmc"],[276,"NGb2bPyGgy6hijXQ_RTbFx"],[277,"5X6imDGTutRj2tPXarptqd"]]', 'Tu7oSP4CwYzaGt6nrYyl8GKWpZQ76z0uix1bgmU7rGQ'),
	(52, 303, '[[278,"XRFS6TP_2wLUkVHM0KKwlb"],[279,"3KxHrwsIHzHWTLlGgjn97I"],[280,"PyDnphmqIkneqcs8ItFggB"],[281,"8RSSZTStJ1uVYp_WrzPqab"],[282,"slB-Uw1bLBHj-r1ZqVZnKU"],[283,"CGIBf9UfwxavqMXm_7uhwc"],[284,"o2H4mrfr9gj1vXntoGzpl0"],[285,"aBZP48-23UuEaX4Cte5y_q"],[286,"LxaG-ylPkAiUAqL3xg895r"],[287,"fkxt2Ilacuc5LE_ObnwI_Z"],[288,"IpY5tHTpnVT9dW9CY5O_wi"],[289,"ixqhAu5yIfs--pPknq9vW2"],[290,"F7JT0z_XCl3nfG6q2pShzv"],[291,"pa7G_krgku5iUVOkvW09nK"],[292,"1Y63tO_JfCcEulfq1Fem7B"],[293,"9oUH20GHmYeugKB2kGq5iv"],[294,"-Kq79gdI35UHbnxx_UE4cg"],[295,"-wblFbmNNj0mRWiYoisy_5"],[296,"0J0vXuItrrk_FuaTiY-zqu"],[297,"QpOrRtUhNCRpCGcFWDujWu"],[298,"xo7GzBnSr6LvbVGsWYoyr4"],[299,"kDaelnQxL2pVo0jR9D2DN0"],[300,"vxt-EZf8tBFooL03XLwgt3"],[301,"TeSdRQl8184mfogatEA5yG"],[302,"dIDp17L-3LneX88njmAwf1"],[303,"HdDhg7m8-DUYEemlkvLKW2"]]', 'JMHj8xB8cTlsTF4nJ354u7_sepUTpphm1GnbXqlUNtg'),
	(32, 178, '[[174,"tvbY1SH0VRm_uqySMgdI9r"],[175,"mAlcktmppunHktUWMNHzOR"],[176,"bFfqGpxBCEeNsKUCznqP6Y"],[177,"qpEc_eD1Z7WrtrbvPdpKmt"],[178,"iw-XGC6Nxz1mhgvkucXL4n"]]', 'QKXHXvy2nCJZf_i_oqvP3ddDfMcUAeFrY9maHPY_Qx0'),
	(41, 221, '[[218,"lXIpI03fgf-dyMWGc8hmAO"],[219,"T35jzMTiPKFDYQ6gg7kUoc"],[220,"ysSGiL2hGtK9FSvAYs10xE"],[221,"0ucKURvbOzKgkcNmcb9hw9"]]', 'LOHwgQuzMYAqFRNAu4uAo8Dj59kOVF9guGbLt9Hk4zI'),
	(44, 236, '[[232,"vY5vNklGRXTPzCNyhjg25H"],[233,"XuN1tGC6Je3UKFPiVK64z4"],[234,"QN2BHZ-VaoXapBe8-qPkGE"],[235,"jc0hBuNykQp3PziqGzI_Xt"],[236,"z5Kpmfvk-zjkp4MksryloD"]]', 'wSt3Gr3xt3-DkB35DF5mlFZHQsVQRDd2H3aXRu30YYE'),
	(45, 240, '[[237,"kZ-kpF5BHFovhWi0UkH-dH"],[238,"n41ImBUZIXDk-R7vqzgZcT"],[239,"lMtedpEp3As44p5Wv4OEbU"],[240,"6CZpT1-phuJekf7_uElxLL"]]', 'KsQs6gwCE9EOkpvKpuZMHbr8wiVQlgLVKRecZfmuz8k'),
	(46, 245, '[[241,"CU41Q1P6emccHxhuKGM9kX"],[242,"ezZF8NXv9w9KXnSAYkolr6"],[243,"iXzOEtxztKlqPr_Qn4WyvW"],[244,"S6VP6nAnJaliplsq1jN9DQ"],[245,"Lg3HtdQ-mW5aC3qDH-bfT6"]]', 'FNNegsTny11CsU8V466w0E0ZQFaf1OCLsIevJiIDqcY'),
	(49, 260, '[[256,"qvhcA6JfMx80Eed0jZy2sD"],[257,"nq0kddFpCbTUUiM-5YVE0R"],[258,"uMBcHT6V-kc79r-O7ZcFTl"],[259,"pssToSJI7zH7VhUD78XkDo"],[260,"INr79Y-gG8HU7xyfBvUzXc"]]', 'vr66m9AeSqN7md1A584wLc_IftBtfjhX-OfsJoF9xdI'),
	(53, 321, '[[304,"hm3NPxbcF5_yHFxXFbeQee"],[305,"4T86tKJ4quIpHvGfmMCB7V"],[306,"d1qFHTgjTcwE_4_ROz5SYC"],[307,"npCYNUVQ-H8kiK3u2pZok-"],[308,"dv1ZBo29C1rBEwwzjYk_aE"],[309,"XOwXbJRabNkVq37Hye9fsm"],[310,"d-PYrjrFyxW6AUWTyirQUc"],[311,"u8w5LhXbf_twun2Z8Jx_c7"],[312,"LLH2Ij-ez3I8iJmAFigm9x"],[313,"1eyfDbvOieKUUhEhgEZ7V5"],[314,"pxJjnZ7jBIzA8TRXZOzfPi"],[315,"PWpLBfbLsBRzA-ikQJQuF1"],[316,"LIaoza2aClYoimx_wwhgbi"],[317,"pbypVtAUI7ErGPfW_qMphH"],[318,"AQZ1k126PLeVYokOeTBd60"],[319,"8Na8wfptG6xFYXAV-mI1PT"],[320,"s36OKNgrzjplvjDv2Lg2Nv"],[321,"rwlAyaz6HUdagwONO1-pOM"]]', 'CeQIvtwyclTRsz8ry2JnzFF-wB9U3KlUTYM2bEaripM'),
	(54, 326, '[[322,"Y-YrldszPZ5_syVHV6kNr4"],[323,"mHn-eOwU69U_6FwYgneBNn"],[324,"6jhhmoHTLqW-Pn_ytZQbHV"],[325,"qS9YOR8ykXi4RqAyWZnkmn"],[326,"SrbDe3cQDbjDIu5RsYUJEI"]]', 'UwcgZGn-ck4J866qcp-fbFJCSwzDVebDVKmCo98CIw4'),
	(55, 334, '[[327,"IObj46Ci0KjMuVr1Z80Eow"],[328,"zKToZO_0TcD0EyZxAQv7PD"],[329,"GfNOH1WhRJmg0YzsaVu7TO"],[330,"misxk8n0hkm6wD89rIXD13"],[331,"LmuUs_8tacF02sUc-P7Hl7"],[332,"AyF0-a4lcFHPfoHUXJ6d3h"],[333,"Eq1sxi-4QoVY66nXjaFmu0"],[334,"anYelxniWpg2Pdtl49HcDW"]]', 'TccwJm7LKMG9CZdgujgIgS_HUtlcZUywXmX7bn7niSU'),
	(56, 345, '[[335,"kEVVYFIyDjEOnFHEuU5bP5"],[336,"3plJuvIIa1tu6aRx4q0Woj"],[337,"-cVbbQOYezVjyzglViE6Md"],[338,"SQ5LXJ3VkLFTwVDCFKmGFN"],[339,"v7EVxfMVAMJ9GdDHvG-cmS"],[340,"zsjlkfUs-cetYj2obQy98Q"],[341,"xkqAEQbSlver9JqS-Bx_60"],[342,"31l_fWBaCfZrBIQB-C_t-_"],[343,"K5pobLQ36mgbfxLa8bin4e"],[344,"K_caw1m_TzjzicmgOmhdZV"],[345,"vISSZmLjOPO26KBTJbowNc"]]', 'c6nLyVCw4Gvs1nmbeKs_MFYfhwq2j1KRdscrNz99PO0');

INSERT INTO countersign.activity_values VALUES
	(17, '75b542af-73fd-4c01-89d5-808ff5706c59', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(19, '4938e26f-e805-4627-9cd4-0ec7c5b89d83', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(21, '9996116b-554d-4aa9-95f1-ecf6bc050b1e', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(23, '0825b6e8-9de9-4fb6-a59d-0a69f52b4a47', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(25, '2163cf99-dafc-4d08-ad4b-c2d3d0b7896d', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(27, '4926c517-193d-489c-bfd9-707215f42baf', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(29, '0ca88b8c-7a47-4295-b52d-a81dfa9d8db3', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(32, '1e60e688-cf42-47c5-92c2-624a74cde5c9', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(34, '7093a24a-23d7-4396-916f-49d08ecccf2a', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(36, 'a0ce0647-fa26-449a-9acd-69ed6d614783', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(38, '3db04b2a-8cd8-40a5-9f58-826eae985072', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(40, '0b087d8d-8fcb-4cc1-8b7b-e6d13efcb2e8', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(42, 'd627cb21-a347-465b-b510-e29539cfe8cc', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(44, '853caf1d-6792-44e1-81d5-90fc23d29428', '[{"collection":"","before":{"schedule":false,"fallbackInbox":null},"after":{"schedule":{"cron":"* * * * * *","segment":"scheduled","oncePerRecord":true,"runAs":"bot@example.com"},"fallbackInbox":"reviews"}}]'),
	(46, '99c52d76-5850-4f8b-b61c-f85bad66b30f', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(48, '2fc176a1-4f06-48fd-baf0-707ecb880e5a', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(50, '8e44e325-7718-4391-90fd-0e55d50f3b1a', '[{"collection":"","before":{"watch":false,"fallbackInbox":null},"after":{"watch":{"segment":"watched","every":"1s","runAs":"bot@example.com"},"fallbackInbox":"reviews"}}]'),
	(54, '2b083c84-58ea-4d6a-902e-cff9d34beeb5', '[{"collection":"customers","recordId":"1","before":{"visits":0},"after":{"visits":1}}]'),
	(65, '5a82d33c-1097-4d0e-a969-4fe48719522b', '[{"collection":"customers","recordId":"4","before":{"visits":0},"after":{"visits":1}}]'),
	(68, '210a604b-82cb-42c0-95a4-e12eff92e6b1', '[{"collection":"customers","recordId":"6","before":{"visits":0},"after":{"visits":1}}]'),
	(71, '22be3005-4942-48de-9061-7a730274826b', '[{"collection":"customers","recordId":"5","before":{"visits":0},"after":{"visits":1}}]'),
	(80, '7d18af0a-bc6b-4882-90b2-ab9077d87045', '[{"collection":"customers","recordId":"7","before":{"visits":0},"after":{"visits":1}}]'),
	(88, '4f84bc15-868b-49af-bb1c-bf8c1616aea2', '[{"collection":"customers","recordId":"9","before":{"visits":0},"after":{"visits":1}}]'),
	(92, 'd7e41ccd-62c2-4fd6-ad3c-1193b598b56b', '[{"collection":"customers","recordId":"10","before":{"visits":0},"after":{"visits":1}},{"collection":"orders","after":{"customer_id":10,"shipments":1}}]'),
	(93, '09bb1a7a-2472-4fa7-990a-e7ff7e0b141d', '[{"collection":"customers","recordId":"10","before":{"visits":0},"after":{"visits":1}},{"collection":"orders","recordId":"1","after":{"id":1,"customer_id":10,"shipments":1}}]'),
	(95, 'bff469b9-cbd4-4687-b48f-83c31dc412a0', '[{"collection":"customers","recordId":"11","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","after":{"name":"completed action"}}]'),
	(114, '8a35c9e1-9f8f-4b3a-a48d-56da15132b52', '[{"collection":"customers","recordId":"16","before":{"visits":0},"after":{"visits":1}}]'),
	(120, '73514d50-62a2-4d04-91d2-ea92c1382a6b', '[{"collection":"customers","recordId":"17","before":{"visits":0},"after":{"visits":1}}]'),
	(124, '25171fb4-d056-4c9a-804e-a3b48e47c0b4', '[{"collection":"customers","recordId":"19","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","recordId":"18","before":{"note":null},"after":{"note":"Stalled"}}]'),
	(297, '615960f3-0e15-4077-8ee3-bbead4031823', '[{"collection":"customers","recordId":"30","before":{"visits":0},"after":{"visits":1}}]'),
	(302, '07277ccb-39ff-4d15-ae86-3c986c64b77d', '[{"collection":"orders","recordId":"2","before":{"shipments":0},"after":{"shipments":1}}]'),
	(325, '540cac55-d1ae-408b-b3dd-a58cd1cc42d3', '[{"collection":"customers","recordId":"43","before":{"visits":0},"after":{"visits":1}}]'),
	(330, '023bf6b3-2731-4c27-838a-0b0731427438', '[{"collection":"customers","recordId":"44","before":{"visits":0,"note":null},"after":{"visits":1,"note":"d58c1ea9-c991-4f8e-bab7-6a3cd93ae7cb:0:f83f07be"}}]'),
	(334, 'f34ec575-611e-4c02-a717-2ffc6f8ceec6', '[{"collection":"customers","recordId":"45","before":{"visits":0},"after":{"visits":1}}]'),
	(340, '60766d92-efe5-4fcd-b0a3-eb5860712ef6', '[{"collection":"customers","recordId":"47","before":{"visits":0},"after":{"visits":1}}]'),
	(343, '38ac51e7-9d05-4a87-a6a3-c79a49e6f526', '[{"collection":"customers","recordId":"48","before":{"visits":0},"after":{"visits":1}}]'),
	(349, 'b42b8b0e-f14d-4d4c-8988-f19b8ae5f9b2', '[{"collection":"customers","recordId":"50","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","recordId":"49","before":{"note":null},"after":{"note":"Stalled"}}]');

INSERT INTO countersign.approvals VALUES
	(1, 'completed', '2dd4315b-f057-443a-b72f-685793f9253c', 3, 5, 'mcp', NULL, 'customers', 'visit', '["7"]', '{"ending":null}', '[]', 'A sample reason', 1798876661247, 1, 1798876661301, 'Seen', 79, 1798876696306, 'Visited 1.', NULL, NULL, NULL),
	(8, 'rejected', '22f3a301-3cdd-4362-87a0-b21ad0a96c9c', 3, 5, 'mcp', NULL, 'customers', '', '["14"]', '{}', '[]', 'A sample reason', 1798876662300, 1, 1798876662313, 'Not now', NULL, NULL, NULL, NULL, '[{"kind":"update","collection":"customers","values":{},"id":"14","increments":{"visits":1}}]', '[{"collection":"customers","recordId":"14","before":{"visits":0},"after":{"visits":1}}]'),
	(2, 'failed', '26f66d48-3143-4c0f-9619-ded6a1b60cfe', 3, 5, 'mcp', NULL, 'customers', 'visit', '["8"]', '{"ending":"refuse"}', '[]', 'A sample reason', 1798876661258, 1, 1798876661329, NULL, 84, 1798876696331, 'The action "visit" failed: A sample refusal.', NULL, NULL, NULL),
	(3, 'unknown', '19435277-a198-44c2-afdb-59e33e9b2d29', 3, 5, 'mcp', NULL, 'customers', 'visit', '["9"]', '{"ending":"throw"}', '[]', 'A sample reason', 1798876661265, 1, 1798876661339, NULL, 87, 1798876696341, 'The action "visit" failed: It met an error, which is in the server''s log. The changes that it had made until then stay: updated visits of "customers" "9". It may have happened, in whole or in part: look before repeating it.', NULL, NULL, NULL),
	(5, 'failed', '5f661d61-414d-4c62-83d9-81c71c37d4ab', 3, 5, 'mcp', NULL, 'customers', '', '["11"]', '{}', '[]', 'A sample reason', 1798876661289, 1, 1798876661417, NULL, 95, 1798876674440, 'Write 2 of 2, to a new record of "customers", failed, so nothing was written. Another record of "customers" already has this value for "name".', NULL, '[{"kind":"update","collection":"customers","values":{},"id":"11","increments":{"visits":1}},{"kind":"create","collection":"customers","values":{"name":"completed action"}}]', '[{"collection":"customers","recordId":"11","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","after":{"name":"completed action"}}]'),
	(4, 'completed', '0dd3184a-c9dd-4532-b6eb-be270a85252c', 3, 5, 'mcp', NULL, 'customers', '', '["10"]', '{}', '[]', 'A sample reason', 1798876661275, 1, 1798876661358, 'Seen', 92, 1798876674366, '', NULL, '[{"kind":"update","collection":"customers","values":{},"id":"10","increments":{"visits":1}},{"kind":"create","collection":"orders","values":{"customer_id":10,"shipments":1}}]', '[{"collection":"customers","recordId":"10","before":{"visits":0},"after":{"visits":1}},{"collection":"orders","recordId":"1","after":{"id":1,"customer_id":10,"shipments":1}}]'),
	(6, 'rejected', '98de60f9-6711-49fd-92ee-8055a5f51cd7', 3, 5, 'mcp', NULL, 'customers', 'visit', '["12"]', '{"ending":null}', '[]', 'A sample reason', 1798876661457, 1, 1798876661469, 'Not now', NULL, NULL, NULL, NULL, NULL, NULL),
	(7, 'completed', 'a2598cc7-896f-4087-8143-aef11fa318eb', 3, 5, 'mcp', NULL, 'customers', 'visit', '["13"]', '{"ending":null}', '[]', 'A sample reason', 1798876661476, 1, 1798876661482, NULL, 101, 1798876696484, 'Visited 1.', NULL, NULL, NULL),
	(13, 'pending', '2bb77139-ef46-47cb-aab3-ebd7e6d83a7c', 3, 5, 'mcp', NULL, 'customers', 'visit', '["35"]', '{"ending":null}', '[]', 'A sample reason', 1798876683808, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"35","field":"id","value":35},{"collection":"customers","id":"35","field":"name","value":"action whose record changes later"},{"collection":"customers","id":"35","field":"note","value":null},{"collection":"customers","id":"35","field":"required_note","value":""},{"collection":"customers","id":"35","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', NULL, NULL),
	(10, 'unknown', 'e4013d8a-7ba8-4ec9-b647-af707028ab7c', 3, 5, 'mcp', NULL, 'customers', '', '["19","18"]', '{}', '[]', 'A sample reason', 1798876663159, 1, 1798876663177, NULL, 124, 1798876676179, 'Outcome unknown: the change was interrupted, and may or may not have happened. Look before asking for it again.', NULL, '[{"kind":"update","collection":"customers","values":{},"id":"19","increments":{"visits":1}},{"kind":"update","collection":"customers","values":{"note":"Stalled"},"id":"18"}]', '[{"collection":"customers","recordId":"19","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","recordId":"18","before":{"note":null},"after":{"note":"Stalled"}}]'),
	(9, 'completed', '5b5efcbb-494f-4419-98ef-20c88bd31bf9', 3, 5, 'mcp', NULL, 'customers', '', '["15"]', '{}', '[]', 'A sample reason', 1798876662319, 1, 1798876662326, NULL, 110, 1798876675327, '', NULL, '[]', NULL),
	(11, 'pending', 'd7b76566-f502-445e-88bc-0285a96368cb', 3, 5, 'mcp', NULL, 'customers', 'attach', '["33"]', '{"scan":"$uploadedFile:12ee0541-9f79-479e-b169-255ad1c8a606.7PtSF3yV96TwpEa3Kgw2OAr5QE88sl86PUbR3bjHJco"}', '[{"field":"scan","name":"scan.txt","mimeType":"text/plain","size":13}]', 'A sample reason', 1798876683794, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"33","field":"id","value":33},{"collection":"customers","id":"33","field":"name","value":"action with a file"},{"collection":"customers","id":"33","field":"note","value":null},{"collection":"customers","id":"33","field":"required_note","value":""},{"collection":"customers","id":"33","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', NULL, NULL),
	(12, 'pending', 'b6989579-8b26-4830-a228-804ef4ebcc7d', 3, 5, 'mcp', NULL, 'customers', 'visit', '["34"]', '{"ending":null}', '[]', 'A sample reason', 1798876683803, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"34","field":"id","value":34},{"collection":"customers","id":"34","field":"name","value":"action with a key"},{"collection":"customers","id":"34","field":"note","value":null},{"collection":"customers","id":"34","field":"required_note","value":""},{"collection":"customers","id":"34","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', NULL, NULL),
	(14, 'pending', 'a91ac828-cfa2-43a2-bf30-345d44b8ac2d', 3, 5, 'mcp', NULL, 'customers', 'visit-many', '["36","37"]', '{"ending":null}', '[]', 'A sample reason', 1798876683814, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"36","field":"id","value":36},{"collection":"customers","id":"36","field":"name","value":"bulk action"},{"collection":"customers","id":"36","field":"note","value":null},{"collection":"customers","id":"36","field":"required_note","value":""},{"collection":"customers","id":"36","field":"visits","value":0},{"collection":"customers","id":"37","field":"id","value":37},{"collection":"customers","id":"37","field":"name","value":"bulk action, second record"},{"collection":"customers","id":"37","field":"note","value":null},{"collection":"customers","id":"37","field":"required_note","value":""},{"collection":"customers","id":"37","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', NULL, NULL),
	(15, 'pending', '73d66893-3967-4b52-a9e9-12a7fb29bc3f', 3, 5, 'mcp', NULL, 'customers', 'visit-any', '[]', '{"customerId":38}', '[]', 'A sample reason', 1798876683820, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[],"revision":0,"toldUserIds":[]}', NULL, NULL),
	(16, 'pending', 'a950411f-8342-48b3-9dd5-b1ff7b4329d9', 3, 5, 'mcp', NULL, 'customers', '', '["39"]', '{}', '[]', 'A sample reason', 1798876683827, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"39","field":"id","value":39},{"collection":"customers","id":"39","field":"name","value":"proposal whose row changes later"},{"collection":"customers","id":"39","field":"note","value":null},{"collection":"customers","id":"39","field":"required_note","value":""},{"collection":"customers","id":"39","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', '[{"kind":"update","collection":"customers","values":{},"id":"39","increments":{"visits":1}}]', '[{"collection":"customers","recordId":"39","before":{"visits":0},"after":{"visits":1}}]'),
	(17, 'pending', '7a6e253a-5b0b-4806-9a1a-dfd29e949f98', 3, 5, 'mcp', NULL, 'customers', '', '["40"]', '{}', '[]', 'A sample reason', 1798876683836, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"40","field":"id","value":40},{"collection":"customers","id":"40","field":"name","value":"pending proposal"},{"collection":"customers","id":"40","field":"note","value":null},{"collection":"customers","id":"40","field":"required_note","value":""},{"collection":"customers","id":"40","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', '[{"kind":"update","collection":"customers","values":{},"id":"40","increments":{"visits":1}},{"kind":"create","collection":"customers","values":{"name":"proposed customer","visits":1},"as":"newcomer"},{"kind":"create","collection":"orders","values":{"shipments":1},"links":{"customer_id":[{"created":"newcomer","field":"id"}]}}]', '[{"collection":"customers","recordId":"40","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","after":{"name":"proposed customer","visits":1}},{"collection":"orders","after":{"shipments":1,"customer_id":"(the new newcomer''s id)"}}]'),
	(18, 'pending', '11566a72-b281-4f2e-bf71-80cdc5966368', 3, 5, 'mcp', NULL, 'customers', 'visit', '["41"]', '{"ending":null}', '[]', 'A sample reason', 1798876683841, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"41","field":"id","value":41},{"collection":"customers","id":"41","field":"name","value":"action put again"},{"collection":"customers","id":"41","field":"note","value":"Changed"},{"collection":"customers","id":"41","field":"required_note","value":""},{"collection":"customers","id":"41","field":"visits","value":0}],"revision":1,"toldUserIds":[1],"changed":[{"collectionName":"customers","recordId":"41","field":"note","before":null,"after":"Changed"}]}', NULL, NULL),
	(23, 'pending', '38abf1b4-07af-4685-851a-e0ba395a9e20', 3, 5, 'mcp', NULL, 'customers', '', '["52"]', '{}', '[]', 'A sample reason', 1798876691925, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"52","field":"id","value":52},{"collection":"customers","id":"52","field":"name","value":"unannounced proposal"},{"collection":"customers","id":"52","field":"note","value":null},{"collection":"customers","id":"52","field":"required_note","value":""},{"collection":"customers","id":"52","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', '[{"kind":"update","collection":"customers","values":{},"id":"52","increments":{"visits":1}}]', '[{"collection":"customers","recordId":"52","before":{"visits":0},"after":{"visits":1}}]'),
	(19, 'pending', '42e2be91-d87c-4fd2-8c82-3fe87c8a0d1b', 3, 5, 'mcp', NULL, 'customers', '', '["42"]', '{}', '[]', 'A sample reason', 1798876683850, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"42","field":"id","value":42},{"collection":"customers","id":"42","field":"name","value":"proposal put again"},{"collection":"customers","id":"42","field":"note","value":"Changed"},{"collection":"customers","id":"42","field":"required_note","value":""},{"collection":"customers","id":"42","field":"visits","value":0}],"changed":[{"collectionName":"customers","recordId":"42","field":"note","before":null,"after":"Changed"}],"revision":1,"toldUserIds":[]}', '[{"kind":"update","collection":"customers","values":{},"id":"42","increments":{"visits":1}}]', '[{"collection":"customers","recordId":"42","before":{"visits":0},"after":{"visits":1}}]'),
	(20, 'running', '035bf7e6-cd19-4bbe-9054-4f884e5683eb', 3, 5, 'mcp', NULL, 'customers', 'visit', '["47"]', '{"ending":"hang"}', '[]', 'A sample reason', 1798876688667, 1, 1798876688687, NULL, 339, 1798876723699, NULL, NULL, NULL, NULL),
	(22, 'pending', '516062c5-65a1-43c4-a948-a51779079af8', 3, 5, 'mcp', NULL, 'customers', 'visit-many', '["51"]', '{"ending":null}', '[]', 'A sample reason', 1798876691919, NULL, NULL, NULL, NULL, NULL, NULL, '{"readings":[{"collection":"customers","id":"51","field":"id","value":51},{"collection":"customers","id":"51","field":"name","value":"unannounced action"},{"collection":"customers","id":"51","field":"note","value":null},{"collection":"customers","id":"51","field":"required_note","value":""},{"collection":"customers","id":"51","field":"visits","value":0}],"revision":0,"toldUserIds":[]}', NULL, NULL),
	(21, 'running', '6cb99dd3-bd45-49e1-b0f9-08beff7c733c', 3, 5, 'mcp', NULL, 'customers', '', '["50","49"]', '{}', '[]', 'A sample reason', 1798876688884, 1, 1798876691934, NULL, 349, 1798876704936, NULL, NULL, '[{"kind":"update","collection":"customers","values":{},"id":"50","increments":{"visits":1}},{"kind":"update","collection":"customers","values":{"note":"Stalled"},"id":"49"}]', '[{"collection":"customers","recordId":"50","before":{"visits":0},"after":{"visits":1}},{"collection":"customers","recordId":"49","before":{"note":null},"after":{"note":"Stalled"}}]');

INSERT INTO countersign.events VALUES
	(1, '8whHQ_cDoxHBsXLrCjWrwk2dc0AfIwI_d0UEM4b3XkE', 'operations', 3, NULL, 1798876680645, '{"note":"Came early"}');

INSERT INTO countersign.identities VALUES
	('http://127.0.0.1:45279/', 'sample-subject', 6, 0);

INSERT INTO countersign.links VALUES
	('vZZhwCI3hY07V6VivFJ0jji4VaECQMZve5AFdqrgH1c', 'invitation', 1, 1799481450350),
	('KeDwgOoMCFsFAgVxXX83fRCByMjMwSSng16Z3TR9PBw', 'invitation', 2, 1799481451157),
	('BMA5kd3JnoY7FWOhiMmyrcKwh_KJueKOcxqcvR3YLWM', 'invitation', 3, 1799481451920),
	('kkuSDzMriwLfs5QfX7E20yBEG8ui-pGFET044CUGUY0', 'invitation', 4, 1799481452610);

INSERT INTO countersign.marks VALUES
	('unproven-until', 0),
	('tables', 39023779);

INSERT INTO countersign.migrations VALUES
	('people'),
	('workflows'),
	('runs'),
	('activity'),
	('seals'),
	('connectors'),
	('links'),
	('actions'),
	('oauth'),
	('workflow-triggers'),
	('threads'),
	('thread-rows'),
	('approval-basis'),
	('activity-proofs'),
	('activity-records'),
	('events'),
	('service-users'),
	('firings'),
	('sign-in'),
	('notices'),
	('assistance'),
	('mcp-tasks'),
	('test-cases');

INSERT INTO countersign.notice_emails VALUES
	(2, '2c4f7307-88fb-47a7-92e9-a7d6d034a898', 2, 1, 0, 1798956000000, 'confirm: run 2 is waiting at "visit".', 'http://localhost:4100/runs/2'),
	(5, '8e8506f7-245e-4ead-a578-a5ca04b177d9', 2, 1, 0, 1798956000000, 'visit: request 1 is waiting for approval.', 'http://localhost:4100/inbox?approval=1'),
	(7, '8506e7c9-c342-4a8e-9b03-34c5b80882e2', 2, 1, 0, 1798956000000, 'visit: request 2 is waiting for approval.', 'http://localhost:4100/inbox?approval=2'),
	(9, '7691771f-0084-4f3e-a2e3-85f9fbf4f908', 2, 1, 0, 1798956000000, 'visit: request 3 is waiting for approval.', 'http://localhost:4100/inbox?approval=3'),
	(11, '2ad92afa-386e-4d28-86e8-94969b4ce36c', 2, 1, 0, 1798956000000, 'Proposed change: request 4 is waiting for approval.', 'http://localhost:4100/inbox?approval=4'),
	(13, '40484f09-c08e-4538-9e72-90c91c9d53f3', 2, 1, 0, 1798956000000, 'Proposed change: request 5 is waiting for approval.', 'http://localhost:4100/inbox?approval=5'),
	(23, '9cdd6658-05a2-4951-a19c-99f919940145', 2, 1, 0, 1798956000000, 'visit: request 6 is waiting for approval.', 'http://localhost:4100/inbox?approval=6'),
	(26, '5419ca9b-71e8-484c-af36-0af71721c678', 2, 1, 0, 1798956000000, 'visit: request 7 is waiting for approval.', 'http://localhost:4100/inbox?approval=7'),
	(29, 'daa5f49a-2585-4ee2-8365-9b0fc4b45e2a', 2, 1, 0, 1798956000000, 'Proposed change: request 8 is waiting for approval.', 'http://localhost:4100/inbox?approval=8'),
	(32, '6ae85642-41c3-413a-a0bd-272392f71d77', 2, 1, 0, 1798956000000, 'Proposed change: request 9 is waiting for approval.', 'http://localhost:4100/inbox?approval=9'),
	(4, '11d56469-6744-4da6-88a4-25b0131c892f', 1, 0, 1, 1798876963053, 'visit: request 1 is waiting for approval.', 'http://localhost:4100/inbox?approval=1'),
	(10, '69de175c-ffff-4b89-8fc7-57fbc59ebaf2', 1, 0, 1, 1798876963053, 'Proposed change: request 4 is waiting for approval.', 'http://localhost:4100/inbox?approval=4'),
	(8, '16fe1a9d-c917-461c-a011-8545ace4ea67', 1, 0, 1, 1798876963053, 'visit: request 3 is waiting for approval.', 'http://localhost:4100/inbox?approval=3'),
	(6, '8d0a60ca-cde7-461e-a835-703ce27776da', 1, 0, 1, 1798876963053, 'visit: request 2 is waiting for approval.', 'http://localhost:4100/inbox?approval=2'),
	(12, '269bef85-f5dd-4940-8840-6cb1c9373e3f', 1, 0, 1, 1798876963053, 'Proposed change: request 5 is waiting for approval.', 'http://localhost:4100/inbox?approval=5'),
	(35, '9ff807cd-2092-49b3-b197-abc99361ee67', 2, 1, 0, 1798956000000, 'Proposed change: request 10 is waiting for approval.', 'http://localhost:4100/inbox?approval=10'),
	(38, 'a83c891e-bb17-4f67-a5c5-fcbc85bf33ab', 2, 1, 0, 1798956000000, 'hanging: run 7 failed at "act".', 'http://localhost:4100/runs/7'),
	(42, 'e5407626-666e-4bc7-9d74-4bf25f87a319', 2, 1, 0, 1798956000000, 'deadline: run 9 is waiting at "look".', 'http://localhost:4100/runs/9'),
	(45, '83d5b307-446e-4a98-8976-96f29d285cb4', 2, 1, 0, 1798956000000, 'nested: run 11 is waiting at "visit".', 'http://localhost:4100/runs/11'),
	(48, '7f5b3e7e-cf8b-4aea-bced-323f9267bbb4', 2, 1, 0, 1798956000000, 'failing: run 12 failed at "copy".', 'http://localhost:4100/runs/12'),
	(51, '24f10e44-683a-46e2-a1fb-a0cc99df44aa', 2, 1, 0, 1798956000000, 'approved-action: run 13 is waiting at "act".', 'http://localhost:4100/runs/13'),
	(53, '1b7e158c-9db4-45a1-9539-9a5b2ba368d9', 2, 1, 0, 1798956000000, 'confirm: run 14 is waiting at "visit".', 'http://localhost:4100/runs/14'),
	(57, 'f719e7ee-bb07-45ea-b4ea-fc449b1acc27', 2, 1, 0, 1798956000000, 'two-votes: run 15 is waiting at "visit".', 'http://localhost:4100/runs/15'),
	(59, 'a43185bc-69b6-4290-a5aa-9fbb341900eb', 2, 1, 0, 1798956000000, 'parallel: run 16 is waiting at "legal".', 'http://localhost:4100/runs/16'),
	(62, 'f00100ac-1125-4f15-b972-4c29533a1999', 2, 1, 0, 1798956000000, 'parallel: run 16 is waiting at "credit".', 'http://localhost:4100/runs/16'),
	(66, '0b2517f9-4630-4c44-8859-e030656c5bcc', 2, 1, 0, 1798956000000, 'late-wait: run 17 is waiting at "look".', 'http://localhost:4100/runs/17'),
	(69, '920a61c3-7367-4f8d-b871-a0a7e854cfef', 2, 1, 0, 1798956000000, 'confirm: run 18 is waiting at "visit".', 'http://localhost:4100/runs/18'),
	(73, '3a7e7564-ea37-4be6-8f42-173cd744b923', 2, 1, 0, 1798956000000, 'confirm: run 18 is waiting at "visit" again, as its values have changed.', 'http://localhost:4100/runs/18'),
	(76, '91c25046-f851-45fe-8662-4b253a185b88', 2, 1, 0, 1798956000000, 'for-each: run 19 is waiting at "ship".', 'http://localhost:4100/runs/19'),
	(80, '0fefd3c5-1cb3-4b9a-98e2-a22fc93eb7c2', 2, 1, 0, 1798956000000, 'for-each: run 19 is waiting at "ship".', 'http://localhost:4100/runs/19'),
	(84, 'b47061db-96a5-4607-a7d2-b36ef5ae5382', 2, 1, 0, 1798956000000, 'attach: request 11 is waiting for approval.', 'http://localhost:4100/inbox?approval=11'),
	(86, '4692b753-854d-422d-af10-013c8a0c8323', 2, 1, 0, 1798956000000, 'visit: request 12 is waiting for approval.', 'http://localhost:4100/inbox?approval=12'),
	(88, '266c18e3-5172-4029-a5b9-73cd144da743', 2, 1, 0, 1798956000000, 'visit: request 13 is waiting for approval.', 'http://localhost:4100/inbox?approval=13'),
	(90, '1dff6df6-14a2-4b45-a783-8c67dbcef8b1', 2, 1, 0, 1798956000000, 'visit-many: request 14 is waiting for approval.', 'http://localhost:4100/inbox?approval=14'),
	(89, 'e25b8e79-93ae-47fb-9880-155be8fe1067', 1, 0, 2, 1798876700867, 'visit-many: request 14 is waiting for approval.', 'http://localhost:4100/inbox?approval=14'),
	(83, 'd8a1df16-1a58-4dbf-9996-c2540dec94da', 1, 0, 2, 1798876700870, 'attach: request 11 is waiting for approval.', 'http://localhost:4100/inbox?approval=11'),
	(85, '8f91e41d-e4e0-4fce-9a62-abaf198dbad3', 1, 0, 2, 1798876701758, 'visit: request 12 is waiting for approval.', 'http://localhost:4100/inbox?approval=12'),
	(82, '377a9fde-d01e-4e7a-ad32-baf3e4d07e47', 4, 0, 2, 1798876701758, 'escalated: run 20 is waiting at "up".', 'http://localhost:4100/runs/20'),
	(87, 'b0af2912-708b-4739-88c8-7b4fc4f4b116', 1, 0, 2, 1798876701759, 'visit: request 13 is waiting for approval.', 'http://localhost:4100/inbox?approval=13'),
	(93, '027ae7c5-bdf1-46dd-b3a5-caa609863f1e', 2, 1, 0, 1798956000000, 'visit-any: request 15 is waiting for approval.', 'http://localhost:4100/inbox?approval=15'),
	(95, 'dad04d58-72b5-47d6-9729-31b0ef32abce', 2, 1, 0, 1798956000000, 'Proposed change: request 16 is waiting for approval.', 'http://localhost:4100/inbox?approval=16'),
	(97, 'a7805397-fbb5-4eee-bd0b-677465db17be', 2, 1, 0, 1798956000000, 'Proposed change: request 17 is waiting for approval.', 'http://localhost:4100/inbox?approval=17'),
	(99, '9b76933e-a30f-402c-8379-2db057f6ca43', 2, 1, 0, 1798956000000, 'visit: request 18 is waiting for approval.', 'http://localhost:4100/inbox?approval=18'),
	(100, '726dc4de-5745-4d1e-a7b3-6ef22013f6c9', 2, 1, 0, 1798956000000, 'visit: request 18 is waiting for approval again, as its values have changed.', 'http://localhost:4100/inbox?approval=18'),
	(102, 'd206a862-95b4-41af-a25f-0783bfcf3d52', 2, 1, 0, 1798956000000, 'Proposed change: request 19 is waiting for approval.', 'http://localhost:4100/inbox?approval=19'),
	(103, '5d3f8b85-9245-490b-bace-39fdbfaabc63', 2, 1, 0, 1798956000000, 'Proposed change: request 19 is waiting for approval again, as its values have changed.', 'http://localhost:4100/inbox?approval=19'),
	(92, 'ac0828dd-1824-498e-a4c6-7f4277d665d1', 1, 0, 1, 1798876691520, 'visit-any: request 15 is waiting for approval.', 'http://localhost:4100/inbox?approval=15'),
	(98, 'd735d5a1-1854-4b05-be36-88fd610be031', 1, 0, 1, 1798876691520, 'visit: request 18 is waiting for approval.', 'http://localhost:4100/inbox?approval=18'),
	(96, 'b3a790f9-83d8-48d2-8dfd-f31272b308e2', 1, 0, 1, 1798876691520, 'Proposed change: request 17 is waiting for approval.', 'http://localhost:4100/inbox?approval=17'),
	(101, '799a1c27-111c-4d00-be86-a0e7a1435e46', 1, 0, 1, 1798876987307, 'Proposed change: request 19 is waiting for approval.', 'http://localhost:4100/inbox?approval=19'),
	(105, '25b29d8f-a6a2-4727-b86d-79e1dca9ea08', 2, 1, 0, 1798956000000, 'visit: request 20 is waiting for approval.', 'http://localhost:4100/inbox?approval=20'),
	(108, '7b6e85d3-b59b-4bb9-9c97-b2d747c7e2b8', 2, 1, 0, 1798956000000, 'Proposed change: request 21 is waiting for approval.', 'http://localhost:4100/inbox?approval=21'),
	(107, 'cb91a1d9-26a4-4f6d-bd5f-229009cf938e', 1, 0, 1, 1798876695869, 'Proposed change: request 21 is waiting for approval.', 'http://localhost:4100/inbox?approval=21'),
	(106, '03836098-836d-48fe-a333-cfb6b715859f', 3, 0, 1, 1798876695870, 'visit: request 20 was approved.', 'http://localhost:4100/inbox?approval=20'),
	(104, '7f9be76c-b0fe-4bb1-94e7-ea454ed53af3', 1, 0, 1, 1798876695870, 'visit: request 20 is waiting for approval.', 'http://localhost:4100/inbox?approval=20'),
	(91, '0433382d-1cb4-4c0a-a4fc-45d0c6985656', 4, 0, 2, 1798876701758, 'visit-many: request 14 is waiting for approval.', 'http://localhost:4100/inbox?approval=14'),
	(94, '213658c9-bc93-4dd7-b377-05baea0ca40e', 1, 0, 2, 1798876701759, 'Proposed change: request 16 is waiting for approval.', 'http://localhost:4100/inbox?approval=16');

INSERT INTO countersign.notice_turns VALUES
	('2KDp80vNo3JiG2zrQdbqBaRLdpAeAUf63ASO59nuhJw', 1798876692591);

INSERT INTO countersign.outbox VALUES
	(1, 'payments', 'escalated: run 20 is waiting at "up". http://localhost:4100/runs/20', 2, 1798876702542),
	(2, 'payments', 'visit-many: request 14 is waiting for approval. http://localhost:4100/inbox?approval=14', 2, 1798876703588);

INSERT INTO countersign.rate_windows VALUES
	('webhook:f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, 1798876720326),
	('trigger:5', 2, 1798876720369),
	('events:3', 1, 1798876740645),
	('provider:EsoXtJryKJQ28wPgFmAwoh5SXSZuIJJnQzgBqP1AcaA', 0, 1798877583924),
	('trigger:3', 21, 1798876719429);

INSERT INTO countersign.run_data VALUES
	(1, '{"inputs":{"values":{},"types":{}}}'),
	(2, '{"inputs":{"values":{},"types":{}}}'),
	(4, '{"inputs":{"values":{},"types":{}}}'),
	(5, '{"inputs":{"values":{},"types":{}}}'),
	(6, '{"inputs":{"values":{},"types":{}}}'),
	(7, '{"inputs":{"values":{},"types":{}}}'),
	(8, '{"inputs":{"values":{},"types":{}}}'),
	(9, '{"inputs":{"values":{},"types":{}}}'),
	(10, '{"inputs":{"values":{},"types":{}}}'),
	(11, '{"inputs":{"values":{},"types":{}}}'),
	(12, '{"inputs":{"values":{},"types":{}}}'),
	(13, '{"inputs":{"values":{},"types":{}}}'),
	(14, '{"inputs":{"values":{},"types":{}}}'),
	(15, '{"inputs":{"values":{},"types":{}}}'),
	(16, '{"inputs":{"values":{},"types":{}}}'),
	(17, '{"inputs":{"values":{},"types":{}}}'),
	(18, '{"inputs":{"values":{},"types":{}}}'),
	(19, '{"inputs":{"values":{},"types":{}}}'),
	(20, '{"inputs":{"values":{},"types":{}}}'),
	(21, '{"inputs":{"values":{},"types":{}}}'),
	(22, '{"inputs":{"values":{},"types":{}}}'),
	(23, '{"inputs":{"values":{},"types":{}}}'),
	(24, '{"inputs":{"values":{},"types":{}}}');

INSERT INTO countersign.run_steps VALUES
	(5, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798876660369,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"6"}],"asOf":0,"basis":[{"collection":"customers","id":"6","field":"visits","value":0}],"intent":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"6","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"6","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"6"},"hasReceipt":true},"result":{"values":{"visits":1},"types":{"visits":"Number"}},"performed":true,"wrote":{"ordinal":1,"readings":[{"collection":"customers","id":"6","field":"visits","value":1}]},"resultOf":{"collection":"customers","id":"6"}}'),
	(1, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798876659423,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"1"}],"asOf":0,"basis":[{"collection":"customers","id":"1","field":"visits","value":0}],"intent":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"1","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"1","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"1"},"hasReceipt":true},"result":{"values":{"visits":1},"types":{"visits":"Number"}},"performed":true,"wrote":{"ordinal":1,"readings":[{"collection":"customers","id":"1","field":"visits","value":1}]},"resultOf":{"collection":"customers","id":"1"}}'),
	(1, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":false,"context":{},"enteredAt":1798876659455,"stepName":"end"}', '{"sources":[],"asOf":1}'),
	(2, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{},"enteredAt":1798876659512,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"2"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"2","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"2","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"2"}},"title":"visit","prompt":"Visit the customer whose note is \"\"?"},"shown":[{"collection":"customers","id":"2","field":"note","value":null}],"basis":[{"collection":"customers","id":"2","field":"visits","value":0}]}'),
	(5, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":false,"context":{},"enteredAt":1798876660374,"stepName":"end"}', '{"sources":[],"asOf":1}'),
	(3, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798876659585,"stepName":"visit"}', NULL),
	(3, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":false,"context":{},"enteredAt":1798876659599,"stepName":"end"}', NULL),
	(7, 0, '{"stepIndex":0,"occurrence":0,"phase":"unknown","done":false,"context":{"error":"Outcome unknown: this step was interrupted, and its change may or may not have happened. A person must check, then mark it done, retry it or abort the run.","awaitingInputReason":"outcome-unknown"},"enteredAt":1798876663048,"stepName":"act"}', '{"sources":[{"collection":"customers","id":"17"}],"asOf":0,"basis":[],"intent":{"type":"call","record":{"collection":"customers","id":"17"},"name":"visit-now","values":{"ending":"hang"},"idempotent":false,"result":{"values":{"message":""}}}}'),
	(4, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798876660323,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"4"}],"asOf":0,"basis":[{"collection":"customers","id":"4","field":"visits","value":0}],"intent":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"4","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"4","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"4"},"hasReceipt":true},"result":{"values":{"visits":1},"types":{"visits":"Number"}},"performed":true,"wrote":{"ordinal":1,"readings":[{"collection":"customers","id":"4","field":"visits","value":1}]},"resultOf":{"collection":"customers","id":"4"}}'),
	(4, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":false,"context":{},"enteredAt":1798876660334,"stepName":"end"}', '{"sources":[],"asOf":1}'),
	(6, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798876661141,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"5"}],"asOf":0,"basis":[{"collection":"customers","id":"5","field":"visits","value":0}],"intent":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"5","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"5","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"5"},"hasReceipt":true},"result":{"values":{"visits":1},"types":{"visits":"Number"}},"performed":true,"wrote":{"ordinal":1,"readings":[{"collection":"customers","id":"5","field":"visits","value":1}]},"resultOf":{"collection":"customers","id":"5"}}'),
	(6, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":false,"context":{},"enteredAt":1798876661159,"stepName":"end"}', '{"sources":[],"asOf":1}'),
	(10, 0, '{"stepIndex":0,"occurrence":0,"phase":"paused","done":false,"context":{"waitingFor":"event"},"enteredAt":1798876680460,"stepName":"verdict"}', '{"sources":[{"collection":"customers","id":"22"}],"asOf":0,"waited":true,"awaits":"N6r25C7gIueyiHo478EwBpzCGAcgyizMiX1rQKOYJeA"}'),
	(8, 0, '{"stepIndex":0,"occurrence":0,"phase":"paused","done":false,"context":{"waitingFor":"time"},"enteredAt":1798876680385,"stepName":"pause"}', '{"sources":[],"asOf":0,"waited":true}'),
	(9, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{},"enteredAt":1798876680433,"stepName":"look"}', '{"sources":[],"asOf":0,"question":{"kind":"form","suggested":{"values":{}},"title":"look","prompt":"Look."}}'),
	(11, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{"childrenWorkflowId":"33b6b05d-d2b7-49f6-a87b-115c3665d571","subWorkflowVersion":1},"enteredAt":1798876680484,"stepName":"call"}', '{"sources":[],"asOf":0,"record":{"collection":"customers","id":"23"}}'),
	(19, 4, '{"stepIndex":4,"occurrence":4,"phase":"closed","done":true,"context":{"childrenWorkflowId":"39ca5b1b-7fab-46eb-85c6-4303d07e01fd","subWorkflowVersion":1},"enteredAt":1798876680721,"stepName":"each","item":1,"turn":1}', '{"sources":[{"collection":"orders","id":"3"}],"asOf":1,"record":{"collection":"orders","id":"3"}}'),
	(11, 1, '{"stepIndex":1,"occurrence":1,"phase":"asking","done":false,"context":{},"enteredAt":1798876680487,"frame":0,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"23"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"23","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"23","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"23"}},"title":"visit","prompt":"Visit the customer whose note is \"\"?"},"shown":[{"collection":"customers","id":"23","field":"note","value":null}],"basis":[{"collection":"customers","id":"23","field":"visits","value":0}]}'),
	(12, 0, '{"stepIndex":0,"occurrence":0,"phase":"failed","done":false,"context":{"error":"A value is required for \"required_note\"."},"enteredAt":1798876680511,"stepName":"copy"}', NULL),
	(13, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{"awaitingInputReason":"needs-approval"},"enteredAt":1798876680526,"stepName":"act"}', '{"sources":[{"collection":"customers","id":"25"}],"asOf":0,"question":{"kind":"approval","proposal":{"type":"call","record":{"collection":"customers","id":"25"},"name":"visit","values":{"ending":null},"idempotent":false,"result":{"values":{"message":""}}},"title":"act"},"shown":[],"basis":[{"collection":"customers","id":"25","field":"id","value":25},{"collection":"customers","id":"25","field":"name","value":"step that needs approval"},{"collection":"customers","id":"25","field":"note","value":null},{"collection":"customers","id":"25","field":"required_note","value":""},{"collection":"customers","id":"25","field":"visits","value":0}]}'),
	(20, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{"escalationState":"escalating"},"enteredAt":1798876683764,"stepName":"up"}', '{"sources":[],"asOf":0,"question":{"kind":"escalation","inbox":"payments","title":"up"},"shown":[]}'),
	(15, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{"askedInbox":"reviews"},"enteredAt":1798876680579,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"27"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"27","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"27","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"27"}},"title":"visit","quorum":{"inbox":"reviews","count":2}},"shown":[],"basis":[{"collection":"customers","id":"27","field":"visits","value":0}],"votes":[{"userId":2,"email":"manager@example.com","at":1798876680593,"comment":"Fine"}],"answer":{"comment":"Fine"}}'),
	(16, 0, '{"stepIndex":0,"occurrence":0,"phase":"forked","done":false,"context":{},"enteredAt":1798876680608,"stepName":"checks"}', '{"sources":[],"asOf":0}'),
	(16, 2, '{"stepIndex":2,"occurrence":2,"phase":"asking","done":false,"context":{},"enteredAt":1798876680610,"thread":2,"fork":0,"stepName":"credit","turn":1}', '{"sources":[],"asOf":0,"question":{"kind":"form","suggested":{"values":{}},"title":"credit","prompt":"Check the credit."}}'),
	(16, 3, '{"stepIndex":3,"occurrence":3,"phase":"paused","done":false,"context":{"waitingFor":"time"},"enteredAt":1798876680610,"thread":3,"fork":0,"stepName":"pause","turn":1}', '{"sources":[],"asOf":0,"waited":true}'),
	(16, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":true,"context":{"manuallyCompleted":true,"completedBy":1},"enteredAt":1798876680610,"thread":1,"fork":0,"stepName":"legal"}', '{"sources":[],"asOf":0,"question":{"kind":"form","suggested":{"values":{}},"title":"legal","prompt":"Check the contract."},"answer":{},"shown":[],"result":{"values":{},"types":{}}}'),
	(17, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{},"enteredAt":1798876680638,"stepName":"look"}', '{"sources":[],"asOf":0,"question":{"kind":"form","suggested":{"values":{}},"title":"look","prompt":"Look."}}'),
	(19, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798876680697,"stepName":"orders"}', '{"sources":[{"collection":"customers","id":"31"},{"collection":"orders","id":"2"},{"collection":"orders","id":"3"}],"asOf":0,"ids":["2","3"],"result":{"values":{"count":2,"records":[{"id":2,"customer_id":31,"shipments":0},{"id":3,"customer_id":31,"shipments":0}]},"types":{"records":{"id":"Number","customer_id":"Number","shipments":"Number"}}},"query":{"collection":"orders","parent":{"collection":"customers","id":"31","relation":"orders"},"sort":{"field":"id","ascending":true}}}'),
	(21, 0, '{"stepIndex":0,"occurrence":0,"phase":"performing","done":false,"context":{},"enteredAt":1798876687001,"stepName":"act"}', '{"sources":[{"collection":"customers","id":"43"}],"asOf":0,"basis":[],"intent":{"type":"call","record":{"collection":"customers","id":"43"},"name":"visit-now","values":{"ending":"hang"},"idempotent":false,"result":{"values":{"message":""}}}}'),
	(22, 0, '{"stepIndex":0,"occurrence":0,"phase":"performing","done":false,"context":{},"enteredAt":1798876687122,"stepName":"act"}', '{"sources":[{"collection":"customers","id":"44"}],"asOf":0,"basis":[],"intent":{"type":"call","record":{"collection":"customers","id":"44"},"name":"visit-once","values":{},"idempotent":true,"result":{"values":{"message":""}}}}'),
	(23, 0, '{"stepIndex":0,"occurrence":0,"phase":"performing","done":false,"context":{},"enteredAt":1798876687242,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"45"}],"asOf":0,"basis":[{"collection":"customers","id":"45","field":"visits","value":0}],"intent":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"45","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"45","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"45"},"hasReceipt":true}}'),
	(14, 0, '{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{},"enteredAt":1798876680550,"stepName":"visit"}', '{"sources":[{"collection":"customers","id":"26"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"26","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"26","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"26"}},"title":"visit","prompt":"Visit the customer whose note is \"\"?"},"shown":[{"collection":"customers","id":"26","field":"note","value":null}],"basis":[{"collection":"customers","id":"26","field":"visits","value":0}]}'),
	(19, 2, '{"stepIndex":2,"occurrence":2,"phase":"closed","done":true,"context":{"manuallyCompleted":true,"completedBy":1},"enteredAt":1798876680702,"frame":1,"stepName":"ship"}', '{"sources":[{"collection":"orders","id":"2"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"orders","id":"2","values":{"shipments":1},"expected":{"shipments":0}}],"changes":[{"collection":"orders","recordId":"2","before":{"shipments":0},"after":{"shipments":1}}],"result":{"values":{"shipments":1},"types":{"shipments":"Number"}},"resultOf":{"collection":"orders","id":"2"}},"title":"ship"},"shown":[],"basis":[{"collection":"orders","id":"2","field":"shipments","value":0}],"answer":{},"intent":{"type":"change","writes":[{"kind":"update","collection":"orders","id":"2","values":{"shipments":1},"expected":{"shipments":0}}],"changes":[{"collection":"orders","recordId":"2","before":{"shipments":0},"after":{"shipments":1}}],"result":{"values":{"shipments":1},"types":{"shipments":"Number"}},"resultOf":{"collection":"orders","id":"2"},"hasReceipt":true},"result":{"values":{"shipments":1},"types":{"shipments":"Number"}},"performed":true,"wrote":{"ordinal":1,"readings":[{"collection":"orders","id":"2","field":"shipments","value":1}]},"resultOf":{"collection":"orders","id":"2"}}'),
	(18, 0, '{"stepIndex":0,"occurrence":0,"phase":"closed","done":false,"context":{"manuallyCompleted":true,"completedBy":1},"enteredAt":1798876680663,"stepName":"visit","cancelled":true}', '{"sources":[{"collection":"customers","id":"30"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"30","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"30","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"30"}},"title":"visit","prompt":"Visit the customer whose note is \"\"?"},"shown":[{"collection":"customers","id":"30","field":"note","value":null}],"basis":[{"collection":"customers","id":"30","field":"note","value":null},{"collection":"customers","id":"30","field":"visits","value":0}],"answer":{},"intent":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"30","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"30","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"30"},"hasReceipt":true}}'),
	(18, 1, '{"stepIndex":1,"occurrence":0,"phase":"asking","done":false,"context":{"awaitingInputReason":"values-changed"},"enteredAt":1798876680687,"stepName":"visit"}', '{"refreshed":{"asOf":0,"readings":[{"collection":"customers","id":"30","field":"note","value":"Changed"}],"queries":{},"changed":[{"collectionName":"customers","recordId":"30","field":"note","before":null,"after":"Changed"}]},"sources":[{"collection":"customers","id":"30"}],"asOf":0,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"customers","id":"30","values":{"visits":1},"expected":{"visits":0}}],"changes":[{"collection":"customers","recordId":"30","before":{"visits":0},"after":{"visits":1}}],"result":{"values":{"visits":1},"types":{"visits":"Number"}},"resultOf":{"collection":"customers","id":"30"}},"title":"visit","prompt":"Visit the customer whose note is \"Changed\"?"},"shown":[{"collection":"customers","id":"30","field":"note","value":"Changed"}],"basis":[{"collection":"customers","id":"30","field":"visits","value":0}]}'),
	(19, 1, '{"stepIndex":1,"occurrence":1,"phase":"closed","done":true,"context":{"childrenWorkflowId":"39ca5b1b-7fab-46eb-85c6-4303d07e01fd","subWorkflowVersion":1},"enteredAt":1798876680702,"stepName":"each","item":0}', '{"sources":[{"collection":"orders","id":"2"}],"asOf":0,"record":{"collection":"orders","id":"2"},"items":[{"collection":"orders","id":"2"},{"collection":"orders","id":"3"}]}'),
	(19, 3, '{"stepIndex":3,"occurrence":3,"phase":"closed","done":false,"context":{},"enteredAt":1798876680721,"frame":1,"stepName":"end"}', '{"sources":[],"asOf":1,"result":{"values":{"output":null}}}'),
	(19, 5, '{"stepIndex":5,"occurrence":5,"phase":"asking","done":false,"context":{},"enteredAt":1798876680721,"frame":4,"stepName":"ship","turn":2}', '{"sources":[{"collection":"orders","id":"3"}],"asOf":1,"question":{"kind":"confirm","proposal":{"type":"change","writes":[{"kind":"update","collection":"orders","id":"3","values":{"shipments":1},"expected":{"shipments":0}}],"changes":[{"collection":"orders","recordId":"3","before":{"shipments":0},"after":{"shipments":1}}],"result":{"values":{"shipments":1},"types":{"shipments":"Number"}},"resultOf":{"collection":"orders","id":"3"}},"title":"ship"},"shown":[],"basis":[{"collection":"orders","id":"3","field":"shipments","value":0}]}'),
	(24, 0, '{"stepIndex":0,"occurrence":0,"phase":"ready","done":false,"context":{},"enteredAt":1798876688643,"stepName":"visit"}', NULL);

INSERT INTO countersign.runs VALUES
	(9, '988a1d79-fe17-4799-ae76-59e27da55df8', 'f65c5553-f98c-42c9-8be4-437a95928c93', 1, 'customers', '21', 3, 'operations', 'mcp', NULL, 'deadline', 'RY4QKL-TzvrISZ0Dj8J0ZAB2bZHZAXJJo3dUdQT4ZB4', 3, 5, 'started', 'waiting', 'reviews', NULL, 1, 0, NULL, NULL, NULL, 1798876680433, 1798876680439),
	(1, 'ff73926c-cacc-4659-b910-3ce8c26da087', 'f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, 'customers', '1', 3, 'operations', 'mcp', NULL, 'finished run', 'bLOpkFdCAB-3jkWaPIHDv97oEMNS04A0Mu4Mn0Rn6JQ', 3, 5, 'finished', 'finished', NULL, NULL, 2, 0, NULL, NULL, 1798876659456, 1798876659423, 1798876659456),
	(2, '38a32891-2369-4a46-a038-6067878ac5c3', '33b6b05d-d2b7-49f6-a87b-115c3665d571', 1, 'customers', '2', 3, 'operations', 'mcp', NULL, 'aborted run', 'uRDraW4qrmrTlGYSJLMItt0U11LbMOnoKl9t33g0kjc', 3, 5, 'aborted', 'aborted', 'reviews', NULL, 2, 0, NULL, NULL, 1798876659538, 1798876659512, 1798876659538),
	(3, '6b854993-7786-4dc8-9bdf-d410d589b496', 'f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, 'customers', '3', 3, 'operations', 'mcp', NULL, 'erased run', 'eVJ-ItKiKF2ESeRuFrtFcT91LjkRfdikvjxLVNiuekk', 3, 5, 'finished', 'finished', NULL, NULL, 2, 0, NULL, NULL, 1798876659599, 1798876659585, 1798876659599),
	(10, 'ac4b1961-3bff-43c0-a432-a386a420dbca', '3b74b029-f47a-4df5-b681-ade7bdee346c', 1, 'customers', '22', 3, 'operations', 'mcp', NULL, 'event', 'mgIS1lBjGUEqQlYMeOU7bWnRApqpoGyJME5QTQIpAj4', 3, 5, 'started', 'waiting', NULL, NULL, 1, 0, NULL, NULL, NULL, 1798876680460, 1798876680467),
	(4, 'bcf7f7f6-2ba2-4ae5-82d9-5f0beadce925', 'f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, 'customers', '4', 3, 'operations', 'webhook', NULL, NULL, NULL, 3, 6, 'finished', 'finished', NULL, NULL, 2, 0, NULL, NULL, 1798876660334, 1798876660323, 1798876660334),
	(5, '4cb8c553-2a51-4846-a2d4-2c3bbbde39ed', '34d7df0b-4430-4265-8c2e-ea1099c24162', 1, 'customers', '6', 5, 'operations', 'watch', NULL, NULL, NULL, 5, NULL, 'finished', 'finished', NULL, NULL, 2, 0, NULL, NULL, 1798876660374, 1798876660369, 1798876660374),
	(11, 'ecea01ef-810f-4714-b37b-e47d9bf13ddf', 'e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 1, 'customers', '23', 3, 'operations', 'mcp', NULL, 'sub-workflow', 'GVWc9-6kfL-Ij4ijS-icVvGRSlick3Si-5Kjnj7LI3Q', 3, 5, 'started', 'waiting', 'reviews', NULL, 1, 0, NULL, NULL, NULL, 1798876680484, 1798876680489),
	(6, '7d738f6f-d832-4894-8326-4486248c4530', '5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 1, 'customers', '5', 5, 'operations', 'schedule', NULL, NULL, NULL, 5, NULL, 'finished', 'finished', NULL, NULL, 2, 0, NULL, NULL, 1798876661159, 1798876661141, 1798876661159),
	(12, '82edb0d9-0a4e-4a9d-8306-86b11eca57ec', 'e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 1, 'customers', '24', 3, 'operations', 'mcp', NULL, 'failed step', '3eL8HXJHwZsFI45p9WqPCEAgsXV7AEza7Os0R5elnfA', 3, 5, 'started', 'failed', 'reviews', NULL, 1, 0, NULL, NULL, NULL, 1798876680511, 1798876680513),
	(7, '7df79a6d-9850-461c-bd36-6d16b7a1a145', 'f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 1, 'customers', '17', 3, 'operations', 'mcp', NULL, 'unknown outcome', 'hvl3MxayVKxCdF8cOjwcrQ1gQ687NJ08w9b_Dd7-Ers', 3, 5, 'started', 'failed', 'reviews', NULL, 4, 0, NULL, NULL, NULL, 1798876663048, 1798876668304),
	(8, '27355aa2-f114-4a8a-9563-e7f2151a34f7', '3c049579-d4ad-4a83-8e85-33a603a8b6b5', 1, 'customers', '20', 3, 'operations', 'mcp', NULL, 'timer', 'FyjDi8WnXZvxiXp_WWinhndgvq2zhkEr5e4vChylkx8', 3, 5, 'started', 'waiting', NULL, NULL, 1, 0, NULL, NULL, NULL, 1798876680385, 1798876680402),
	(13, '9f66abbf-91c3-4f41-8565-9f237a6afb0a', 'b34130ea-730a-4a00-99b1-0754dd4cec04', 1, 'customers', '25', 3, 'operations', 'mcp', NULL, 'step that needs approval', 'omnXBj88dl_H_ibmwJKpCbBiECULELCupzCsEm35mrw', 3, 5, 'started', 'waiting', 'reviews', NULL, 1, 0, NULL, NULL, NULL, 1798876680526, 1798876680529),
	(14, '33074277-6624-4bc9-932d-6efbaf5b7d8b', '33b6b05d-d2b7-49f6-a87b-115c3665d571', 1, 'customers', '26', 3, 'operations', 'mcp', NULL, 'assigned question', 'F9c3dms_QYh8T-8ApdyXxenhx3-t69c312pc1VN7Lk8', 3, 5, 'started', 'waiting', 'reviews', 1, 2, 0, NULL, NULL, NULL, 1798876680550, 1798876680561),
	(15, '78262db8-5e2e-48d8-b87e-6bd3976c9096', '0048f9f9-1670-453d-8810-4ef686ae593f', 1, 'customers', '27', 3, 'operations', 'mcp', NULL, 'one vote of two', 'hOJvhrTb7TZft653eZsvLU-ozANaFMMRQFPn521qGKU', 3, 5, 'started', 'waiting', 'reviews', NULL, 2, 0, NULL, NULL, NULL, 1798876680579, 1798876680594),
	(16, '9f6e2261-b9a5-47af-9eab-bbcacf518f12', '29b6c348-9e9f-469b-aad1-e3f19ec24671', 1, 'customers', '28', 3, 'operations', 'mcp', NULL, 'parallel branches', '7zqy47iugt6Y96kSNwbwLNlponvCQpHiZoGidrrl2ew', 3, 5, 'started', 'waiting', 'reviews', NULL, 4, 0, NULL, NULL, NULL, 1798876680608, 1798876680627),
	(17, '40c36cba-55d3-4d7b-b2f6-fdeff2854709', 'dd3a7191-d732-403b-8573-ac0bcefbd390', 1, 'customers', '29', 3, 'operations', 'mcp', NULL, 'early event', 'Dy50QQWX3Vp2Biyfpu3w9cx0eQWuXrYMGTW_a-SUKto', 3, 5, 'started', 'waiting', 'reviews', NULL, 1, 0, NULL, NULL, NULL, 1798876680638, 1798876680640),
	(19, 'b1cc7d7c-78ab-42ce-9e05-88f64ecbe3dc', 'e19c6975-6941-4efd-b692-b66458d138ec', 1, 'customers', '31', 3, 'operations', 'mcp', NULL, 'for-each', 'WGgv2hE1eW_H6K-f-Ppy3g12Zv8ceh9rt30HsOPjKB4', 3, 5, 'started', 'waiting', 'reviews', NULL, 5, 0, NULL, NULL, NULL, 1798876680697, 1798876680722),
	(18, 'b91bca22-c0c7-4a76-83c0-bde871593fb2', '33b6b05d-d2b7-49f6-a87b-115c3665d571', 1, 'customers', '30', 3, 'operations', 'mcp', NULL, 'question put again', 'qWqq27rM4gIO1acT9-Eb8GBTzqlSfnxXDqrqcI-yIXc', 3, 5, 'started', 'waiting', 'reviews', NULL, 5, 0, NULL, NULL, NULL, 1798876680663, 1798876680688),
	(22, 'd58c1ea9-c991-4f8e-bab7-6a3cd93ae7cb', 'e3c32b84-b921-42c8-89dc-fded5d7e7be9', 1, 'customers', '44', 3, 'operations', 'mcp', NULL, 'killed in an idempotent action', '-1LhniQ0es2FfDyowDJtU6n7sJmIDoKeXLMSbhUXvP0', 3, 5, 'loading', 'running', NULL, NULL, 1, 0, 'vm-1644-fa62e599', 1798876687122, NULL, 1798876687122, 1798876687124),
	(20, '970f2d32-6b22-4fec-97a1-353ec1745511', 'f93b3d8f-ee88-4c44-9887-ca881afb3fea', 1, 'customers', '32', 3, 'operations', 'mcp', NULL, 'escalation', 'fcWGp0-7C0T4OE5X982yi8WMUHrlHUCRpoFct4CXuxM', 3, 5, 'started', 'waiting', 'payments', NULL, 1, 0, NULL, NULL, NULL, 1798876683764, 1798876683768),
	(21, 'ed9fda03-640f-4cbb-a2ec-f8509ae6ef50', 'f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 1, 'customers', '43', 3, 'operations', 'mcp', NULL, 'killed in an action', 'xlafldg99rVGQ__UKJFdlTHkeiPf9NjpgpAB9Y4Sqis', 3, 5, 'loading', 'running', NULL, NULL, 1, 0, 'vm-1644-fa62e599', 1798876687001, NULL, 1798876687001, 1798876687004),
	(23, '735ea1d8-3173-4657-8366-00c94025b652', 'f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, 'customers', '45', 3, 'operations', 'mcp', NULL, 'killed after a write', 'K6e5WcmU6HV_bFdae44XdY5wF6wP2erQGcA01QUAwvs', 3, 5, 'loading', 'running', NULL, NULL, 1, 0, 'vm-1644-fa62e599', 1798876687242, NULL, 1798876687242, 1798876687244),
	(24, 'bd135548-9382-411c-b8e1-b87564cff63f', 'f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, 'customers', '46', 3, 'operations', 'mcp', NULL, 'queued run', 'iP_DwCPzF3I6LbjfbG2dC9RyN5KgZ4offMSEZQzP0Ow', 3, 5, 'pending', 'running', NULL, NULL, 0, 0, NULL, NULL, NULL, 1798876688643, 1798876688643);

INSERT INTO countersign.runtimes VALUES
	('vm-1502-0576493b', '{"version":"0.2.0","stepKinds":["get-data","load-related-record","query","update-data","change","trigger-action","mcp-server","http","email","guideline","condition","escalation","wait","parallel","sub-workflow","for-each","end"],"actions":[{"collection":"customers","name":"visit"},{"collection":"customers","name":"visit-now"},{"collection":"customers","name":"visit-many"},{"collection":"customers","name":"visit-any"},{"collection":"customers","name":"visit-once"},{"collection":"customers","name":"attach"}],"connectors":[],"httpConnectors":[],"email":true,"model":null}', 1798876658796, 1798876662187, NULL),
	('vm-1644-fa62e599', '{"version":"0.2.0","stepKinds":["get-data","load-related-record","query","update-data","change","trigger-action","mcp-server","http","email","guideline","condition","escalation","wait","parallel","sub-workflow","for-each","end"],"actions":[{"collection":"customers","name":"visit"},{"collection":"customers","name":"visit-now"},{"collection":"customers","name":"visit-many"},{"collection":"customers","name":"visit-any"},{"collection":"customers","name":"visit-once"},{"collection":"customers","name":"attach"}],"connectors":[],"httpConnectors":[],"email":true,"model":null}', 1798876665061, 1798876687265, NULL);

INSERT INTO countersign.tokens VALUES
	(1, 1, 'api', NULL, '6EXVu4Ocp1KKdN-HnkWaFHHZztXDk_2OBkYv5-thOmE', '["mcp:read","mcp:action","mcp:write"]', 1798876654102, NULL, NULL),
	(2, 2, 'api', NULL, '31m75BdBZS_gk6sY26g3V47kz4oR0yIwt6UzLfhQpHI', '["mcp:read","mcp:action","mcp:write"]', 1798876654821, NULL, NULL),
	(3, 3, 'api', NULL, 'BmuONZjGJtixL2my9Wu3KpLFP3WwtGwMwKrJe4pHQT8', '["mcp:read","mcp:action","mcp:write"]', 1798876655585, NULL, NULL),
	(4, 4, 'api', NULL, 'XYSUJnFC82hEm_vKfSAQo55PSQR-xOave8_HPK0vY3o', '["mcp:read","mcp:action","mcp:write"]', 1798876656309, NULL, NULL),
	(5, 3, 'assistant', NULL, 'T3lkJc6rjF2YHi5o3e13I1OGy1MiHBrg55vxFSyGXWU', '["mcp:read","mcp:action","mcp:write"]', 1798876657032, NULL, NULL),
	(6, 3, 'webhook', NULL, 'E1we717i_HBZN8dS8n9dx9S3aPlWm5k_2jRalPI2J4s', '[]', 1798876657786, NULL, NULL),
	(7, 6, 'session', NULL, 'E0EwR2HHLwdlN3NFC6GRAsSwQ5twHdvhTvhn-xC69rI', '["mcp:read","mcp:action","mcp:write"]', 1798876683983, 1798919883983, NULL);

INSERT INTO countersign.trigger_members VALUES
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'watch', '6'),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'schedule', '5');

INSERT INTO countersign.trigger_states VALUES
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'watch', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'schedule', 0, NULL, NULL, NULL, NULL, NULL, 0, NULL, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'schedule', 34, '["* * * * * *",null]', NULL, 1798876692000, NULL, 1798876691000, 0, NULL, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'watch', 31, '["customers","watched","bot@example.com"]', 'DnHJ1hqAG4YjUnTfq5KxXfuFlRTzUb8WJ-G8B7yltgw', 1798876692578, NULL, 1798876660363, 0, NULL, NULL);

INSERT INTO countersign.unaddressed_notices VALUES
	(59, 1798876691921, '{"text":"visit-many: request 22 is waiting for approval.","link":"http://localhost:4100/inbox?approval=22","audience":{"kind":"approvers","approvalId":22,"exceptId":3},"entries":[]}'),
	(60, 1798876691926, '{"text":"Proposed change: request 23 is waiting for approval.","link":"http://localhost:4100/inbox?approval=23","audience":{"kind":"approvers","approvalId":23,"exceptId":3},"entries":[]}'),
	(61, 1798876691935, '{"text":"Proposed change: request 21 was approved.","link":"http://localhost:4100/inbox?approval=21","audience":{"kind":"requester","userId":3},"entries":[]}');

INSERT INTO countersign.upload_holds VALUES
	('12ee0541-9f79-479e-b169-255ad1c8a606', 'approval', 11);

INSERT INTO countersign.uploads VALUES
	('12ee0541-9f79-479e-b169-255ad1c8a606', 'stored', 3, 5, 'mcp', NULL, 'scan.txt', 'text/plain', '7f3b5f9b75d717aaa4cad00acec169c2a653e242c93fab3fef1ed4a44b961845', 13, 1798876683779, '\x412073616d706c652066696c65');

INSERT INTO countersign.users VALUES
	(1, 'admin@example.com', 'admin', 'admin', 'operations', '{}', NULL, NULL, 1798876650341, 0, 'each'),
	(3, 'clerk@example.com', 'user', 'clerk', 'operations', '{}', NULL, NULL, 1798876651913, 0, 'each'),
	(4, 'treasurer@example.com', 'user', 'treasurer', 'finance', '{}', NULL, NULL, 1798876652603, 0, 'each'),
	(5, 'bot@example.com', 'user', 'clerk', 'operations', '{}', NULL, NULL, 1798876653346, 1, 'each'),
	(2, 'manager@example.com', 'manager', 'admin', 'operations', '{}', NULL, NULL, 1798876651150, 0, 'daily'),
	(6, 'guest@example.com', 'user', 'clerk', 'operations', '{}', NULL, NULL, 1798876683970, 0, 'each');

INSERT INTO countersign.waits VALUES
	(12, 7, 0, NULL, 'person', 'outcome-unknown', 'reviews', NULL, 1798876668305, NULL, NULL, NULL, 0, 0),
	(13, 8, 0, NULL, 'time', NULL, NULL, NULL, 1798876680402, NULL, 1799481480396, NULL, 0, 0),
	(14, 9, 0, NULL, 'person', NULL, 'reviews', NULL, 1798876680440, 1799481480439, NULL, NULL, 0, 0),
	(16, 11, 1, NULL, 'person', NULL, 'reviews', NULL, 1798876680491, NULL, NULL, NULL, 0, 0),
	(17, 12, 0, NULL, 'person', NULL, 'reviews', NULL, 1798876680514, NULL, NULL, NULL, 0, 0),
	(18, 13, 0, NULL, 'person', 'needs-approval', 'reviews', NULL, 1798876680530, NULL, NULL, NULL, 0, 1),
	(19, 14, 0, NULL, 'person', NULL, 'reviews', 1, 1798876680554, NULL, NULL, NULL, 0, 0),
	(21, 15, 0, NULL, 'person', NULL, 'reviews', NULL, 1798876680583, NULL, NULL, NULL, 0, 1),
	(15, 10, 0, NULL, 'event', NULL, NULL, NULL, 1798876680467, NULL, NULL, 'N6r25C7gIueyiHo478EwBpzCGAcgyizMiX1rQKOYJeA', 0, 0),
	(24, 16, 2, NULL, 'person', NULL, 'reviews', NULL, 1798876680611, NULL, NULL, NULL, 0, 0),
	(25, 16, 3, NULL, 'time', NULL, NULL, NULL, 1798876680611, NULL, 1799481480610, NULL, 0, 0),
	(26, 17, 0, NULL, 'person', NULL, 'reviews', NULL, 1798876680640, NULL, NULL, NULL, 0, 0),
	(28, 18, 1, NULL, 'person', 'values-changed', 'reviews', NULL, 1798876680688, NULL, NULL, NULL, 0, 0),
	(30, 19, 5, NULL, 'person', NULL, 'reviews', NULL, 1798876680722, NULL, NULL, NULL, 0, 0),
	(31, 20, 0, NULL, 'person', NULL, 'payments', NULL, 1798876683768, NULL, NULL, NULL, 0, 0),
	(32, NULL, NULL, 11, 'person', NULL, NULL, NULL, 1798876683794, NULL, NULL, NULL, 0, 1),
	(33, NULL, NULL, 12, 'person', NULL, NULL, NULL, 1798876683803, NULL, NULL, NULL, 0, 1),
	(34, NULL, NULL, 13, 'person', NULL, NULL, NULL, 1798876683808, NULL, NULL, NULL, 0, 1),
	(35, NULL, NULL, 14, 'person', NULL, NULL, NULL, 1798876683814, NULL, NULL, NULL, 0, 1),
	(36, NULL, NULL, 15, 'person', NULL, NULL, NULL, 1798876683820, NULL, NULL, NULL, 0, 1),
	(37, NULL, NULL, 16, 'person', NULL, NULL, NULL, 1798876683827, NULL, NULL, NULL, 0, 1),
	(38, NULL, NULL, 17, 'person', NULL, NULL, NULL, 1798876683836, NULL, NULL, NULL, 0, 1),
	(39, NULL, NULL, 18, 'person', NULL, NULL, NULL, 1798876683841, NULL, NULL, NULL, 0, 1),
	(40, NULL, NULL, 19, 'person', NULL, NULL, NULL, 1798876683850, NULL, NULL, NULL, 0, 1),
	(43, NULL, NULL, 22, 'person', NULL, NULL, NULL, 1798876691919, NULL, NULL, NULL, 0, 1),
	(44, NULL, NULL, 23, 'person', NULL, NULL, NULL, 1798876691925, NULL, NULL, NULL, 0, 1);

INSERT INTO countersign.workflow_triggers VALUES
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'manual', 1, NULL),
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'schedule', 0, NULL),
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'watch', 0, NULL),
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'webhook', 1, NULL),
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'mcp', 1, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'manual', 1, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'schedule', 0, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'watch', 0, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'webhook', 1, NULL),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'mcp', 1, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'manual', 1, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'schedule', 0, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'watch', 0, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'webhook', 1, NULL),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'mcp', 1, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'manual', 1, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'schedule', 0, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'watch', 0, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'webhook', 1, NULL),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'mcp', 1, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'manual', 1, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'schedule', 0, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'watch', 0, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'webhook', 1, NULL),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'mcp', 1, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'manual', 1, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'schedule', 0, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'watch', 0, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'webhook', 1, NULL),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'mcp', 1, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'manual', 1, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'schedule', 0, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'watch', 0, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'webhook', 1, NULL),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'mcp', 1, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'manual', 1, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'webhook', 0, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'mcp', 0, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'schedule', 0, NULL),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'watch', 0, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'manual', 1, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'schedule', 0, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'watch', 0, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'webhook', 1, NULL),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'mcp', 1, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'manual', 1, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'schedule', 0, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'watch', 0, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'webhook', 1, NULL),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'mcp', 1, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'manual', 1, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'schedule', 0, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'watch', 0, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'webhook', 1, NULL),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'mcp', 1, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'manual', 1, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'schedule', 0, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'watch', 0, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'webhook', 1, NULL),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'mcp', 1, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'manual', 1, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'schedule', 0, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'watch', 0, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'webhook', 1, NULL),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'mcp', 1, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'manual', 1, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'schedule', 0, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'watch', 0, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'webhook', 1, NULL),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'mcp', 1, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'manual', 1, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'webhook', 0, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'mcp', 0, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'watch', 0, NULL),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'schedule', 1, '{"cron":"* * * * * *","segment":"scheduled","oncePerRecord":true,"runAs":"bot@example.com"}'),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'manual', 1, NULL),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'schedule', 0, NULL),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'watch', 0, NULL),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'webhook', 1, NULL),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'mcp', 1, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'manual', 1, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'schedule', 0, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'watch', 0, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'webhook', 1, NULL),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'mcp', 1, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'manual', 1, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'webhook', 0, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'mcp', 0, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'schedule', 0, NULL),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'watch', 1, '{"segment":"watched","every":"1s","runAs":"bot@example.com"}');

INSERT INTO countersign.workflow_versions VALUES
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 1, '{"name":"approved-action","collection":"customers","steps":[{"id":"act","mode":"auto","type":"trigger-action","action":"visit"},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658816),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 1, '{"name":"automatic","collection":"customers","steps":[{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658829),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 1, '{"name":"confirm","collection":"customers","steps":[{"id":"visit","prompt":"Visit the customer whose note is \"${{ record.note }}\"?","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658837),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 1, '{"name":"deadline","collection":"customers","steps":[{"id":"look","prompt":"Look.","next":"end","due":"7d","onOverdue":"visit","type":"guideline"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658848),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 1, '{"name":"escalated","collection":"customers","steps":[{"id":"up","type":"escalation","inbox":"payments"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658860),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 1, '{"name":"event","collection":"customers","steps":[{"id":"verdict","type":"wait","event":"verdict","key":"${{ record.id }}"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}","note":"${{ steps.verdict.data.note }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658865),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 1, '{"name":"failing","collection":"customers","steps":[{"id":"copy","mode":"auto","type":"update-data","set":{"required_note":"${{ record.note }}"}},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658877),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 1, '{"name":"ship","collection":"orders","steps":[{"id":"ship","type":"update-data","set":{"shipments":"${{ record.shipments + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658882),
	('e19c6975-6941-4efd-b692-b66458d138ec', 1, '{"name":"for-each","collection":"customers","steps":[{"id":"orders","type":"query","relation":"orders","sort":{"field":"id","ascending":true}},{"id":"each","type":"for-each","in":"orders","workflow":"ship"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[{"stepId":"each","workflowId":"39ca5b1b-7fab-46eb-85c6-4303d07e01fd","version":1}]', '0.2.0', NULL, 1798876658888),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 1, '{"name":"hanging","collection":"customers","steps":[{"id":"act","mode":"auto","type":"trigger-action","action":"visit-now","values":{"ending":"hang"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658892),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 1, '{"name":"late-wait","collection":"customers","steps":[{"id":"look","prompt":"Look.","type":"guideline"},{"id":"verdict","type":"wait","event":"verdict","key":"${{ record.id }}"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}","note":"${{ steps.verdict.data.note }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658897),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 1, '{"name":"nested","collection":"customers","steps":[{"id":"call","type":"sub-workflow","workflow":"confirm"},{"id":"end","type":"end"}]}', '[{"stepId":"call","workflowId":"33b6b05d-d2b7-49f6-a87b-115c3665d571","version":1}]', '0.2.0', NULL, 1798876658903),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 1, '{"name":"parallel","collection":"customers","steps":[{"id":"checks","next":"visit","type":"parallel","branches":["legal","credit","pause"]},{"id":"legal","prompt":"Check the contract.","next":"visit","type":"guideline"},{"id":"credit","prompt":"Check the credit.","next":"visit","type":"guideline"},{"id":"pause","next":"visit","type":"wait","for":"7d"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658908),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 1, '{"name":"repeatable","collection":"customers","steps":[{"id":"act","mode":"auto","type":"trigger-action","action":"visit-once"},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658918),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 1, '{"name":"scheduled","collection":"customers","steps":[{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658930),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 1, '{"name":"timer","collection":"customers","steps":[{"id":"pause","type":"wait","for":"7d"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658936),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 1, '{"name":"two-votes","collection":"customers","steps":[{"id":"visit","approval":{"inbox":"reviews","count":2},"type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658943),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 1, '{"name":"watched","collection":"customers","steps":[{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end"}]}', '[]', '0.2.0', NULL, 1798876658949);

INSERT INTO countersign.workflows VALUES
	('b34130ea-730a-4a00-99b1-0754dd4cec04', 'workflows/approved-action.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'approved-action', 1, NULL, 0, 'reviews', NULL, 'Z2do0qo7rPXSK2Y_ExZyLw', NULL, 1798876658803),
	('f3ffc7bd-d38e-4dbc-887f-58ce9e568268', 'workflows/automatic.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'automatic', 1, NULL, 0, 'reviews', NULL, 'sSFsQTLBwiUfqSyo5lsa5g', NULL, 1798876658826),
	('33b6b05d-d2b7-49f6-a87b-115c3665d571', 'workflows/confirm.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'confirm', 1, NULL, 0, 'reviews', NULL, 'rALuIORsv3Xy6aHo5y-21Q', NULL, 1798876658833),
	('f65c5553-f98c-42c9-8be4-437a95928c93', 'workflows/deadline.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'deadline', 1, NULL, 0, 'reviews', NULL, '5qNAlwnY32XbaXsqkUZenw', NULL, 1798876658842),
	('f93b3d8f-ee88-4c44-9887-ca881afb3fea', 'workflows/escalated.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'escalated', 1, NULL, 0, 'reviews', NULL, 'gXI0oV_E35DqKTPs-QmARA', NULL, 1798876658854),
	('3b74b029-f47a-4df5-b681-ade7bdee346c', 'workflows/event.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'event', 1, NULL, 0, 'reviews', NULL, '2GtLKctSMlJNWIB9AWw03A', NULL, 1798876658863),
	('e1cc532a-2b2a-4d71-8d1d-f2ac5acaa2cc', 'workflows/failing.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'failing', 1, NULL, 0, 'reviews', NULL, 'W2SW3ccjUf8SeK1MlYzF_Q', NULL, 1798876658875),
	('39ca5b1b-7fab-46eb-85c6-4303d07e01fd', 'workflows/ship.yaml', '{}', 'ship', 1, NULL, 0, NULL, NULL, 'GYb9RSB1RKdKJDHPt2mB5A', NULL, 1798876658880),
	('e19c6975-6941-4efd-b692-b66458d138ec', 'workflows/for-each.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'for-each', 1, NULL, 0, 'reviews', NULL, 'phjGcfUTvJHs2LJ_uywW9g', NULL, 1798876658884),
	('f1ea48e8-0e0f-4849-99a0-2e7ccb61ed2d', 'workflows/hanging.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'hanging', 1, NULL, 0, 'reviews', NULL, 'mwSsXweW3x7EetzrslhHrw', NULL, 1798876658890),
	('dd3a7191-d732-403b-8573-ac0bcefbd390', 'workflows/late-wait.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'late-wait', 1, NULL, 0, 'reviews', NULL, 'CwYLLuZO60S3eRIIzCqvCA', NULL, 1798876658895),
	('0048f9f9-1670-453d-8810-4ef686ae593f', 'workflows/two-votes.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'two-votes', 1, NULL, 0, 'reviews', NULL, 'zNq8o6ZVm2ubKIAd_3ArOg', NULL, 1798876658938),
	('34d7df0b-4430-4265-8c2e-ea1099c24162', 'workflows/watched.yaml', '{"watch":{"segment":"watched","every":"1s","runAs":"bot@example.com"},"fallbackInbox":"reviews"}', 'watched', 1, NULL, 0, 'reviews', NULL, 'AFdEYoJcXNJXGCShVtUdvA', NULL, 1798876658947),
	('e92e2a66-bd62-4271-bc66-2be1f4dde8dc', 'workflows/nested.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'nested', 1, NULL, 0, 'reviews', NULL, 'ehXdUx8u8F7BQYn7vOtgbA', NULL, 1798876658900),
	('29b6c348-9e9f-469b-aad1-e3f19ec24671', 'workflows/parallel.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'parallel', 1, NULL, 0, 'reviews', NULL, 'rXZZ9s9pIkLSWTJeNpGEKQ', NULL, 1798876658906),
	('e3c32b84-b921-42c8-89dc-fded5d7e7be9', 'workflows/repeatable.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'repeatable', 1, NULL, 0, 'reviews', NULL, 'sQLNybp2dTHS-9dXz3eSAA', NULL, 1798876658910),
	('5fd2c238-0f61-401e-8bf3-b63fe0dc7f55', 'workflows/scheduled.yaml', '{"schedule":{"cron":"* * * * * *","segment":"scheduled","oncePerRecord":true,"runAs":"bot@example.com"},"fallbackInbox":"reviews"}', 'scheduled', 1, NULL, 0, 'reviews', NULL, 'zJrnLjQMlLktKebW8JHWAw', NULL, 1798876658926),
	('3c049579-d4ad-4a83-8e85-33a603a8b6b5', 'workflows/timer.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'timer', 1, NULL, 0, 'reviews', NULL, 'OV18PYSOkrL0ZJIxtjHzAg', NULL, 1798876658934);

INSERT INTO countersign_jobs._private_jobs OVERRIDING SYSTEM VALUE VALUES
	(5, NULL, 1, '24', 0, '2027-01-02 07:58:08.645015+00', 0, 25, NULL, '2027-01-02 07:58:08.645015+00', '2027-01-02 07:58:08.645015+00', '24', NULL, NULL, 0, NULL, DEFAULT);

INSERT INTO countersign_jobs._private_tasks OVERRIDING SYSTEM VALUE VALUES
	(1, 'advance');

INSERT INTO countersign_jobs.migrations VALUES
	(1, '2027-01-02 07:57:38.733988+00', true),
	(2, '2027-01-02 07:57:38.741662+00', false),
	(3, '2027-01-02 07:57:38.744695+00', true),
	(4, '2027-01-02 07:57:38.746562+00', false),
	(5, '2027-01-02 07:57:38.747995+00', false),
	(6, '2027-01-02 07:57:38.749482+00', false),
	(7, '2027-01-02 07:57:38.751617+00', false),
	(8, '2027-01-02 07:57:38.753215+00', false),
	(9, '2027-01-02 07:57:38.754986+00', false),
	(10, '2027-01-02 07:57:38.755962+00', false),
	(11, '2027-01-02 07:57:38.756738+00', true),
	(12, '2027-01-02 07:57:38.769502+00', false),
	(13, '2027-01-02 07:57:38.770589+00', true),
	(14, '2027-01-02 07:57:38.772077+00', true),
	(15, '2027-01-02 07:57:38.77313+00', false),
	(16, '2027-01-02 07:57:38.773943+00', true),
	(17, '2027-01-02 07:57:38.776181+00', false),
	(18, '2027-01-02 07:57:38.778941+00', false),
	(19, '2027-01-02 07:57:38.780398+00', true);

SELECT pg_catalog.setval('countersign.activity_id_seq', 349, true);

SELECT pg_catalog.setval('countersign.approvals_id_seq', 23, true);

SELECT pg_catalog.setval('countersign.events_id_seq', 1, true);

SELECT pg_catalog.setval('countersign.firings_id_seq', 2, true);

SELECT pg_catalog.setval('countersign.notice_emails_id_seq', 108, true);

SELECT pg_catalog.setval('countersign.outbox_id_seq', 2, true);

SELECT pg_catalog.setval('countersign.runs_id_seq', 24, true);

SELECT pg_catalog.setval('countersign.test_cases_id_seq', 1, false);

SELECT pg_catalog.setval('countersign.tokens_id_seq', 7, true);

SELECT pg_catalog.setval('countersign.unaddressed_notices_id_seq', 61, true);

SELECT pg_catalog.setval('countersign.users_id_seq', 6, true);

SELECT pg_catalog.setval('countersign.waits_id_seq', 44, true);

SELECT pg_catalog.setval('countersign_jobs.job_queues_id_seq', 1, false);

SELECT pg_catalog.setval('countersign_jobs.jobs_id_seq1', 5, true);

SELECT pg_catalog.setval('countersign_jobs.tasks_id_seq', 7, true);

ALTER TABLE ONLY countersign.action_calls
    ADD CONSTRAINT action_calls_pkey PRIMARY KEY (user_id, idempotency_key);

ALTER TABLE ONLY countersign.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.activity_records
    ADD CONSTRAINT activity_records_pkey PRIMARY KEY (record_id, collection, activity_id);

ALTER TABLE ONLY countersign.activity_seals
    ADD CONSTRAINT activity_seals_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY countersign.activity_values
    ADD CONSTRAINT activity_values_pkey PRIMARY KEY (activity_id);

ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.batches
    ADD CONSTRAINT batches_pkey PRIMARY KEY (user_id, workflow_id, idempotency_key);

ALTER TABLE ONLY countersign.connector_credentials
    ADD CONSTRAINT connector_credentials_pkey PRIMARY KEY (user_id, connector);

ALTER TABLE ONLY countersign.conversions
    ADD CONSTRAINT conversions_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.events
    ADD CONSTRAINT events_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.firings
    ADD CONSTRAINT firings_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.identities
    ADD CONSTRAINT identities_pkey PRIMARY KEY (issuer, subject);

ALTER TABLE ONLY countersign.identities
    ADD CONSTRAINT identities_user_id_issuer_key UNIQUE (user_id, issuer);

ALTER TABLE ONLY countersign.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY countersign.marks
    ADD CONSTRAINT marks_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.mcp_tasks
    ADD CONSTRAINT mcp_tasks_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.notice_emails
    ADD CONSTRAINT notice_emails_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.notice_turns
    ADD CONSTRAINT notice_turns_pkey PRIMARY KEY (address);

ALTER TABLE ONLY countersign.oauth_artifacts
    ADD CONSTRAINT oauth_artifacts_pkey PRIMARY KEY (model, hash);

ALTER TABLE ONLY countersign.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.rate_windows
    ADD CONSTRAINT rate_windows_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.recovery_codes
    ADD CONSTRAINT recovery_codes_pkey PRIMARY KEY (user_id, hash);

ALTER TABLE ONLY countersign.run_data
    ADD CONSTRAINT run_data_pkey PRIMARY KEY (run_id);

ALTER TABLE ONLY countersign.run_steps
    ADD CONSTRAINT run_steps_pkey PRIMARY KEY (run_id, step_index);

ALTER TABLE ONLY countersign.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.runtimes
    ADD CONSTRAINT runtimes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.second_factors
    ADD CONSTRAINT second_factors_pkey PRIMARY KEY (user_id);

ALTER TABLE ONLY countersign.test_cases
    ADD CONSTRAINT test_cases_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.trigger_members
    ADD CONSTRAINT trigger_members_pkey PRIMARY KEY (workflow_id, type, record_id);

ALTER TABLE ONLY countersign.trigger_states
    ADD CONSTRAINT trigger_states_pkey PRIMARY KEY (workflow_id, type);

ALTER TABLE ONLY countersign.unaddressed_notices
    ADD CONSTRAINT unaddressed_notices_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.upload_holds
    ADD CONSTRAINT upload_holds_pkey PRIMARY KEY (upload_id, holder, holder_id);

ALTER TABLE ONLY countersign.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.users
    ADD CONSTRAINT users_email_key UNIQUE (email);

ALTER TABLE ONLY countersign.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.waits
    ADD CONSTRAINT waits_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.workflow_triggers
    ADD CONSTRAINT workflow_triggers_pkey PRIMARY KEY (workflow_id, type);

ALTER TABLE ONLY countersign.workflow_versions
    ADD CONSTRAINT workflow_versions_pkey PRIMARY KEY (workflow_id, version);

ALTER TABLE ONLY countersign.workflows
    ADD CONSTRAINT workflows_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign_jobs._private_job_queues
    ADD CONSTRAINT job_queues_pkey1 PRIMARY KEY (id);

ALTER TABLE ONLY countersign_jobs._private_job_queues
    ADD CONSTRAINT job_queues_queue_name_key UNIQUE (queue_name);

ALTER TABLE ONLY countersign_jobs._private_jobs
    ADD CONSTRAINT jobs_key_key1 UNIQUE (key);

ALTER TABLE ONLY countersign_jobs._private_jobs
    ADD CONSTRAINT jobs_pkey1 PRIMARY KEY (id);

ALTER TABLE ONLY countersign_jobs._private_known_crontabs
    ADD CONSTRAINT known_crontabs_pkey PRIMARY KEY (identifier);

ALTER TABLE ONLY countersign_jobs.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign_jobs._private_tasks
    ADD CONSTRAINT tasks_identifier_key UNIQUE (identifier);

ALTER TABLE ONLY countersign_jobs._private_tasks
    ADD CONSTRAINT tasks_pkey PRIMARY KEY (id);

CREATE INDEX activity_by_run ON countersign.activity USING btree (run_id, id) WHERE (run_id IS NOT NULL);

CREATE INDEX activity_by_user ON countersign.activity USING btree (user_id, id) WHERE (outcome_of IS NULL);

CREATE INDEX activity_outcomes ON countersign.activity USING btree (outcome_of) WHERE (outcome_of IS NOT NULL);

CREATE INDEX activity_records_by_entry ON countersign.activity_records USING btree (activity_id);

CREATE INDEX approvals_by_status ON countersign.approvals USING btree (status, id);

CREATE INDEX events_by_digest ON countersign.events USING btree (digest, id);

CREATE UNIQUE INDEX events_by_key ON countersign.events USING btree (user_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);

CREATE INDEX firings_in_order ON countersign.firings USING btree (workflow_id, type, id);

CREATE UNIQUE INDEX firings_one_a_record ON countersign.firings USING btree (workflow_id, type, record_id) WHERE (record_id <> ''::text);

CREATE INDEX mcp_tasks_by_run ON countersign.mcp_tasks USING btree (run_id);

CREATE INDEX notice_emails_by_next_attempt ON countersign.notice_emails USING btree (next_attempt_at, id);

CREATE INDEX notice_emails_by_user ON countersign.notice_emails USING btree (user_id);

CREATE INDEX oauth_artifacts_by_expiry ON countersign.oauth_artifacts USING btree (expires_at);

CREATE INDEX outbox_by_next_attempt ON countersign.outbox USING btree (next_attempt_at);

CREATE INDEX runs_active_by_user ON countersign.runs USING btree (user_id) WHERE (ended_at IS NULL);

CREATE UNIQUE INDEX runs_by_idempotency_key ON countersign.runs USING btree (user_id, trigger_type, workflow_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);

CREATE INDEX runs_by_record ON countersign.runs USING btree (record_id, id);

CREATE INDEX runs_by_workflow ON countersign.runs USING btree (workflow_id, id);

CREATE UNIQUE INDEX runs_one_active ON countersign.runs USING btree (workflow_id, collection, record_id) WHERE ((ended_at IS NULL) AND (collection <> ''::text));

CREATE INDEX runs_running ON countersign.runs USING btree (id) WHERE (status = 'running'::text);

CREATE UNIQUE INDEX test_cases_by_name ON countersign.test_cases USING btree (workflow_id, name);

CREATE INDEX tokens_by_user ON countersign.tokens USING btree (user_id);

CREATE UNIQUE INDEX waits_by_approval ON countersign.waits USING btree (approval_id) WHERE (approval_id IS NOT NULL);

CREATE INDEX waits_by_deadline ON countersign.waits USING btree (due_at) WHERE (due_at IS NOT NULL);

CREATE INDEX waits_by_event ON countersign.waits USING btree (event) WHERE (event IS NOT NULL);

CREATE INDEX waits_by_inbox ON countersign.waits USING btree (inbox, run_id) WHERE (kind = 'person'::text);

CREATE INDEX waits_by_reason ON countersign.waits USING btree (reason) WHERE (reason IS NOT NULL);

CREATE UNIQUE INDEX waits_by_run ON countersign.waits USING btree (run_id, step_index);

CREATE INDEX waits_by_urgency ON countersign.waits USING btree ((
CASE
    WHEN (is_overdue = 1) THEN (0)::bigint
    ELSE COALESCE(due_at, '9007199254740991'::bigint)
END), id) WHERE (kind = 'person'::text);

CREATE INDEX waits_by_waking ON countersign.waits USING btree (wake_at) WHERE (wake_at IS NOT NULL);

CREATE INDEX waits_for_people ON countersign.waits USING btree (id) WHERE (kind = 'person'::text);

CREATE INDEX jobs_main_index ON countersign_jobs._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id, job_queue_id) WHERE (is_available = true);

CREATE INDEX jobs_no_queue_index ON countersign_jobs._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id) WHERE ((is_available = true) AND (job_queue_id IS NULL));

ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_decided_by_fkey FOREIGN KEY (decided_by) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.connector_credentials
    ADD CONSTRAINT connector_credentials_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.identities
    ADD CONSTRAINT identities_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.links
    ADD CONSTRAINT links_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.notice_emails
    ADD CONSTRAINT notice_emails_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.oauth_artifacts
    ADD CONSTRAINT oauth_artifacts_token_id_fkey FOREIGN KEY (token_id) REFERENCES countersign.tokens(id);

ALTER TABLE ONLY countersign.recovery_codes
    ADD CONSTRAINT recovery_codes_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.second_factors
    ADD CONSTRAINT second_factors_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.upload_holds
    ADD CONSTRAINT upload_holds_upload_id_fkey FOREIGN KEY (upload_id) REFERENCES countersign.uploads(id) ON DELETE CASCADE;

ALTER TABLE ONLY countersign.uploads
    ADD CONSTRAINT uploads_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.workflow_triggers
    ADD CONSTRAINT workflow_triggers_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES countersign.workflows(id);

ALTER TABLE ONLY countersign.workflow_versions
    ADD CONSTRAINT workflow_versions_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES countersign.workflows(id);

ALTER TABLE countersign_jobs._private_job_queues ENABLE ROW LEVEL SECURITY;

ALTER TABLE countersign_jobs._private_jobs ENABLE ROW LEVEL SECURITY;

ALTER TABLE countersign_jobs._private_known_crontabs ENABLE ROW LEVEL SECURITY;

ALTER TABLE countersign_jobs._private_tasks ENABLE ROW LEVEL SECURITY;

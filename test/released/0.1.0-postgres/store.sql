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
    changes_digest text
);

ALTER TABLE countersign.activity ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.activity_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    message text
);

ALTER TABLE countersign.approvals ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.approvals_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE countersign.connector_credentials (
    user_id bigint NOT NULL,
    connector text NOT NULL,
    sealed bytea NOT NULL
);

CREATE TABLE countersign.links (
    hash text NOT NULL,
    purpose text NOT NULL,
    user_id bigint,
    expires_at bigint NOT NULL
);

CREATE TABLE countersign.migrations (
    name text NOT NULL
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

CREATE TABLE countersign.run_data (
    run_id bigint NOT NULL,
    data text NOT NULL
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
    history text NOT NULL,
    inbox text,
    assignee_id bigint,
    epoch bigint DEFAULT 0 NOT NULL,
    abort_requested integer DEFAULT 0 NOT NULL,
    locked_by text,
    locked_at bigint,
    parked_at bigint,
    due_at bigint,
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
    created_at bigint NOT NULL
);

ALTER TABLE countersign.users ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME countersign.users_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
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
    manual integer DEFAULT 1 NOT NULL,
    webhook integer DEFAULT 0 NOT NULL,
    mcp integer DEFAULT 0 NOT NULL,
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

INSERT INTO countersign.activity VALUES
	(1, 1798378836027, 'added user 1 with the level admin, the role "clerk" and the team "operations"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(2, 1798378836040, 'created the api token 1 for user 1', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(3, 1798378836048, 'added user 2 with the level user, the role "clerk" and the team "operations"', 'addUser', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(4, 1798378836056, 'created the assistant token 2 for user 2', 'createToken', 'write', 'completed', 'cli', NULL, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(5, 1798378841728, 'published version 1 of the workflow "approval"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(6, 1798378841736, 'changed the triggers of the workflow "approval"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'z1-zvxDYPipwwtHcdcAMcrOyFT6ncv5BueITc1Y_1FI'),
	(7, 1798378841751, 'published version 1 of the workflow "automatic"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(8, 1798378841755, 'changed the triggers of the workflow "automatic"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, '-wooJzEcicklRuo5vfEmrkkOpOHn7p2rwtGJ4xpqqGE'),
	(9, 1798378841766, 'published version 1 of the workflow "chased"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(10, 1798378841769, 'changed the triggers of the workflow "chased"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'jaR0ega5bmCfsxJzNdBhpxrSG_I_586FJhh3eOxvpXc'),
	(11, 1798378841780, 'published version 1 of the workflow "choice"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(12, 1798378841782, 'changed the triggers of the workflow "choice"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'aX5tPwd0txlTS2PWNLjOwDiCOAhU4LEKsJR2X1ro6O8'),
	(13, 1798378841792, 'published version 1 of the workflow "confirm"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(14, 1798378841794, 'changed the triggers of the workflow "confirm"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'bg96T_24xh5WascNkjF1VjP5weSImA3_RAjrRI0zdw8'),
	(15, 1798378841804, 'published version 1 of the workflow "due-later"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(16, 1798378841807, 'changed the triggers of the workflow "due-later"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'itjFPSfPbI2lD4WG1-lCqk9-12EeZuG-wScvJQIT19s'),
	(17, 1798378841824, 'published version 1 of the workflow "escalated"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(18, 1798378841826, 'changed the triggers of the workflow "escalated"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, '3ygEPZ5N9H0O6FMx56RJmTVxfaiBIhjGM0BrSFFtUDA'),
	(19, 1798378841841, 'published version 1 of the workflow "failing"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(20, 1798378841843, 'changed the triggers of the workflow "failing"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'AbTVdtFeVsWCWBna2qCO8HPqpy-v6s98oPjtIskD_XY'),
	(21, 1798378841858, 'published version 1 of the workflow "form"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(22, 1798378841860, 'changed the triggers of the workflow "form"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'oDPxaTUcFYfs-96doh248zd2nYGw3wy0hPB7mbkSCv4'),
	(23, 1798378841887, 'published version 1 of the workflow "go-ahead"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(24, 1798378841889, 'changed the triggers of the workflow "go-ahead"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'XzMOrz2me1GHq4wg7kmjh1rgltdaL46X-4E5Jh3UMfw'),
	(25, 1798378841908, 'published version 1 of the workflow "nested"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(26, 1798378841910, 'changed the triggers of the workflow "nested"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'Tb29b0bHdCbb-BDmDjFEhfdKmv55g-18_szmtBSv9zM'),
	(27, 1798378841918, 'published version 1 of the workflow "once"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(28, 1798378841920, 'changed the triggers of the workflow "once"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, '0UzYCT5L419oBuacJdXWInwtc-o0z0vhIySteDrdM0E'),
	(29, 1798378841928, 'published version 1 of the workflow "overdue"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(30, 1798378841929, 'changed the triggers of the workflow "overdue"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'a-oVo6WAmvwmh-2X2YCV82vpVoq0HBwUE7Lt1_P6Rmc'),
	(31, 1798378841945, 'published version 1 of the workflow "repeatable"', 'publishWorkflow', 'write', 'completed', 'system', NULL, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(32, 1798378841947, 'changed the triggers of the workflow "repeatable"', 'updateTriggers', 'write', 'completed', 'system', NULL, NULL, NULL, '[]', NULL, NULL, NULL, 'rI-8pHLsw9fgwyDxLCX0iAjXi3tC6iXmYKMRAQC-kSE'),
	(33, 1798378843658, 'connected the assistant "Sample" at localhost as token 6, with mcp:read, mcp:action', 'connectAssistant', 'write', 'completed', 'web', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(34, 1798378843732, 'revoked the api token 5 of user 1', 'revokeToken', 'write', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(35, 1798378843752, 'created the workflow "edited"', 'createWorkflow', 'write', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(36, 1798378843794, 'saved a draft of the workflow "edited"', 'saveDraft', 'write', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(37, 1798378843834, 'published version 1 of the workflow "edited"', 'publishWorkflow', 'write', 'completed', 'api', 1, NULL, 'customers', '[]', NULL, NULL, NULL, NULL),
	(38, 1798378843857, 'saved a draft of the workflow "edited"', 'saveDraft', 'write', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(39, 1798378843869, 'created the workflow "unpublished"', 'createWorkflow', 'write', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(40, 1798378843886, 'saved a draft of the workflow "unpublished"', 'saveDraft', 'write', 'completed', 'api', 1, NULL, NULL, '[]', NULL, NULL, NULL, NULL),
	(41, 1798378844016, 'requested approval 1 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["21"]', NULL, NULL, 'A sample reason', NULL),
	(42, 1798378844056, 'approved request 1 for the action "visit"', 'approveAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["21"]', NULL, NULL, 'Seen', NULL),
	(43, 1798378844057, 'ran the action "visit" via MCP', 'executeAction', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["21"]', NULL, NULL, NULL, NULL),
	(44, 1798378844072, 'updated note, visits in the action "visit"', 'update', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["21"]', NULL, NULL, NULL, 'XKP6jFtpMRX02EwYacxlaI5qHyaoTcNdHw-ApUHpSJc'),
	(45, 1798378844080, 'updated note, visits in the action "visit"', 'update', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["21"]', NULL, 44, NULL, NULL),
	(46, 1798378844086, 'ran the action "visit" via MCP', 'executeAction', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["21"]', NULL, 43, NULL, NULL),
	(47, 1798378844145, 'requested approval 2 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["22"]', NULL, NULL, 'A sample reason', NULL),
	(48, 1798378844157, 'rejected request 2 for the action "visit"', 'rejectAction', 'write', 'completed', 'api', 1, NULL, 'customers', '["22"]', NULL, NULL, 'Seen', NULL),
	(49, 1798378844185, 'requested approval 3 for the action "visit" via MCP', 'requestApproval', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["23"]', NULL, NULL, 'A sample reason', NULL),
	(50, 1798378844216, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["1"]', NULL, NULL, NULL, NULL),
	(51, 1798378844216, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["1"]', 1, NULL, NULL, NULL),
	(52, 1798378844235, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["1"]', 1, NULL, NULL, 'evEcmFUIKU2D8rQTZL9mhb0Ka26U5ftn9iY7chBxYHo'),
	(53, 1798378844254, 'updated visits', 'update', 'write', 'completed', 'mcp', 2, 'load', NULL, '[]', 1, 52, NULL, NULL),
	(54, 1798378844288, 'requested the workflow "confirm" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["2"]', NULL, NULL, NULL, NULL),
	(55, 1798378844288, 'triggered the workflow "confirm" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["2"]', 2, NULL, NULL, NULL),
	(56, 1798378844349, 'requested the workflow "confirm" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["3"]', NULL, NULL, NULL, NULL),
	(57, 1798378844350, 'triggered the workflow "confirm" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["3"]', 3, NULL, NULL, NULL),
	(58, 1798378844394, 'requested the workflow "go-ahead" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["4"]', NULL, NULL, NULL, NULL),
	(59, 1798378844394, 'triggered the workflow "go-ahead" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["4"]', 4, NULL, NULL, NULL),
	(60, 1798378844426, 'requested the workflow "failing" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["5"]', NULL, NULL, NULL, NULL),
	(61, 1798378844426, 'triggered the workflow "failing" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["5"]', 5, NULL, NULL, NULL),
	(62, 1798378844459, 'requested the workflow "escalated" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["6"]', NULL, NULL, NULL, NULL),
	(63, 1798378844459, 'triggered the workflow "escalated" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["6"]', 6, NULL, NULL, NULL),
	(64, 1798378844492, 'requested the workflow "nested" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["7"]', NULL, NULL, NULL, NULL),
	(65, 1798378844492, 'triggered the workflow "nested" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["7"]', 7, NULL, NULL, NULL),
	(66, 1798378844532, 'requested the workflow "overdue" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["8"]', NULL, NULL, NULL, NULL),
	(67, 1798378844532, 'triggered the workflow "overdue" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["8"]', 8, NULL, NULL, NULL),
	(68, 1798378844569, 'requested the workflow "chased" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["9"]', NULL, NULL, NULL, NULL),
	(69, 1798378844569, 'triggered the workflow "chased" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["9"]', 9, NULL, NULL, NULL),
	(70, 1798378844611, 'requested the workflow "due-later" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["10"]', NULL, NULL, NULL, NULL),
	(71, 1798378844611, 'triggered the workflow "due-later" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["10"]', 10, NULL, NULL, NULL),
	(72, 1798378844660, 'requested the workflow "choice" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["11"]', NULL, NULL, NULL, NULL),
	(73, 1798378844660, 'triggered the workflow "choice" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["11"]', 11, NULL, NULL, NULL),
	(74, 1798378844693, 'requested the workflow "form" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["12"]', NULL, NULL, NULL, NULL),
	(75, 1798378844693, 'triggered the workflow "form" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["12"]', 12, NULL, NULL, NULL),
	(76, 1798378844724, 'requested the workflow "approval" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["13"]', NULL, NULL, NULL, NULL),
	(77, 1798378844725, 'triggered the workflow "approval" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["13"]', 13, NULL, NULL, NULL),
	(78, 1798378844760, 'requested the workflow "once" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["14"]', NULL, NULL, NULL, NULL),
	(79, 1798378844760, 'triggered the workflow "once" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["14"]', 14, NULL, NULL, NULL),
	(80, 1798378844772, 'ran the action "once" in the step "act" of the workflow "once"', 'executeAction', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["14"]', 14, NULL, NULL, NULL),
	(81, 1798378845588, 'found the step "look" of the workflow "overdue" overdue', 'stepOverdue', 'write', 'completed', 'system', NULL, NULL, 'customers', '["8"]', 8, NULL, NULL, NULL),
	(82, 1798378845787, 'aborted a run of the workflow "confirm"', 'abortRun', 'write', 'completed', 'api', 1, NULL, 'customers', '["2"]', 2, NULL, NULL, NULL),
	(83, 1798378845844, 'assigned the step "note" of the workflow "confirm" to user 1', 'assignRun', 'write', 'completed', 'api', 1, NULL, 'customers', '["3"]', 3, NULL, NULL, NULL),
	(84, 1798378845869, 'answered the step "ask" of the workflow "form"', 'answerStep', 'write', 'completed', 'api', 1, NULL, 'customers', '["12"]', 12, NULL, NULL, NULL),
	(85, 1798378848866, 'found the step "look" of the workflow "chased" overdue', 'stepOverdue', 'write', 'completed', 'system', NULL, NULL, 'customers', '["9"]', 9, NULL, NULL, NULL),
	(86, 1798378851906, 'ran the action "once"', 'executeAction', 'write', 'unknown', 'mcp', 2, 'load', NULL, '[]', 14, 80, 'The step was interrupted.', NULL),
	(87, 1798378852102, 'requested the workflow "repeatable" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["15"]', NULL, NULL, NULL, NULL),
	(88, 1798378852103, 'triggered the workflow "repeatable" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["15"]', 15, NULL, NULL, NULL),
	(89, 1798378852114, 'ran the action "repeatable" in the step "act" of the workflow "repeatable"', 'executeAction', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["15"]', 15, NULL, NULL, NULL),
	(90, 1798378855979, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["16"]', NULL, NULL, NULL, NULL),
	(91, 1798378855979, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["16"]', 16, NULL, NULL, NULL),
	(92, 1798378855993, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["16"]', 16, NULL, NULL, 'dYtkFInWh_jRUwhymCbLtCKNcmzADkqm5X2dQ_5UEpE'),
	(94, 1798378857216, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["17"]', NULL, NULL, NULL, NULL),
	(95, 1798378857217, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["17"]', 17, NULL, NULL, NULL),
	(96, 1798378857238, 'updated visits in the step "visit" of the workflow "automatic"', 'update', 'write', 'pending', 'mcp', 2, 'load', 'customers', '["17"]', 17, NULL, NULL, 'LrsvBeBtonW3z0-Nutcc-Vx4uUnf7DOjjeoW1HjUkDE'),
	(97, 1798378861460, 'requested the workflow "automatic" via MCP', 'requestWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["18"]', NULL, NULL, NULL, NULL),
	(98, 1798378861461, 'triggered the workflow "automatic" via MCP', 'triggerWorkflow', 'write', 'completed', 'mcp', 2, 'load', 'customers', '["18"]', 18, NULL, NULL, NULL);

INSERT INTO countersign.activity_seals VALUES
	(1, 32, '[[1,"2IM14CITMj8tpvb4PK2TkC"],[2,"KWlIe8J0TernGKxyMo5mZd"],[3,"_7buxnA93JXz8S2IIHjfNu"],[4,"kCS_18yc5O5_ABaZi1OjwJ"],[5,"ESd6GqzpQeM5PCCFLhVBc_"],[6,"A_X77-OEVWFc3wBgI6gSkU"],[7,"clweGCG5f5tDXvkKkMQrgR"],[8,"OPdVHt0wrvRirShmj5ANR4"],[9,"syUiB_4qvMRxBjbDJ07BID"],[10,"lwvqHG0i0hRxDPcedIR6_R"],[11,"lEtwHdGK7W5gCmdRP5Le6P"],[12,"LnY88XG5UOkt_nsec7ik7O"],[13,"Sn_2bjMjSElpaSziVbKjoE"],[14,"jIp5ZFsRmd1bJDD47qX7rk"],[15,"Fsro7xB9sYIDS5kk86mNPY"],[16,"eEwsk2BZCW4n5KIk71cLEb"],[17,"ULCj1SsnZ6JooV6tID878n"],[18,"twLmugBdVmIIjwKALJMW-k"],[19,"0xTwsmIHrPqqFbzWtBNLzB"],[20,"fr-5SUlyWKTvLM-Ygx-pXQ"],[21,"wOPUzEV5jeG2LAKO7z9XR_"],[22,"23odukB53mZGVwpXAqk55b"],[23,"w8UG1DeDMada_ERAvlQ3QE"],[24,"FvTNQBHO7SCn5q8Eo3Egs_"],[25,"U7I30yJhOTDke3GuZg3eJ0"],[26,"IKBRY3U5ZvFHf84QIWdSN0"],[27,"Wiqlxi23erPdW_w1k6KtM9"],[28,"7iDhsPPl1fiOU4Tu58S9U9"],[29,"k7KByEf5xciMUJK92EYbKs"],[30,"958r1AAtl-aaCX1PqrfV_4"],[31,"yoek76jhQ3aLWeZY0w7kQd"],[32,"nKU0nAFXhb-TokzuYbIafT"]]', 'MsePs73uTNcZ4axN5MIKOaIL-FnvmZQsuUQWI1wvwHI'),
	(2, 35, '[[33,"s2673ejXiCcavwAY24vDEA"],[34,"xth5P-N_-mPP0irjSVbiNZ"],[35,"ByXtLdw-5ZEcfDPa-Y3gIK"]]', 'ujzU5wpEg_728xqLio9MTRvsaclQA3dJEoV7MCA3YCM'),
	(3, 55, '[[36,"ER1hbsDgKAUvWxV2Heeoba"],[37,"Sj1Lz-zwW4A9eeLvAks6eN"],[38,"HI4Axv7Yf8B0c44zBd-i_8"],[39,"a7__eAfGrzPM-oJMXEkEc_"],[40,"LCItBdtTuLLcTw5QPGWhhE"],[41,"t1YYZnNeNuSj2R3MZz8EEw"],[42,"GKRIfAAqPwogGhOML8-jtS"],[43,"7-YuYekhVUg7H_XIWQPSEZ"],[44,"SuGhFjZJ0gVo5Vb38cyoHg"],[45,"o0_gFc9bTTbfvFUYEk1nqf"],[46,"mlMYbyXqrYS-d7JQwU47PS"],[47,"Xv88tjZHK9TznvRnEMGxuN"],[48,"a9MRfeTp39JQfXtS3EqDdC"],[49,"KmdU4tZixaDb5UISi0ndlN"],[50,"QZzxOaXBWtS9smcPWjRGDG"],[51,"amG63GRP-If2aOTvrDI9BJ"],[52,"sIfBOE3KA7TdtQ23qpsiqa"],[53,"eT-D3dfn5Wcx_kO0hl1Pg4"],[54,"8oudNk1rCVBBhAAWQSL_mi"],[55,"pX_cfG9AkXUGOEfsBNdKZL"]]', '3k39Q-7eokCm8jTcpIjQIsKXB8FT-XIRaIBFf1uFN9U'),
	(4, 80, '[[56,"_CObzV3y0TVUO3Ee80W_T-"],[57,"cx6OSlNo_NtmW7HDuSL-w7"],[58,"p7dQbUplh9u16JiWamejro"],[59,"7adxtFmqO6dqt5zHv2cS4f"],[60,"YvYhJkqSy9awsdTR3KXJEQ"],[61,"a77_ddtwVwSRdj5M1CIir7"],[62,"CYz7w84Uho1ZWtAf-7jdKN"],[63,"fWvrtKknHoh_zo6k1fAlzt"],[64,"iwcYT_AwxUJKVASFwv_YWk"],[65,"-NoVtzBMjyk9LG-CTg4APs"],[66,"OPI6bmhBE5M-KCB64zVLUF"],[67,"LIc3RqnlJ4IWIwyMd-vtWj"],[68,"Iz-ngmamEwi6g1OJbgAIME"],[69,"coEE5iPWnZ5WHjqa9-LhoU"],[70,"NzOpmsWhbipl04F5jY_wCR"],[71,"wRJRJ5zlZqXHdCaxDDNhwQ"],[72,"uMopBg30wOIxtjajL1tV3Z"],[73,"eBhdH6xLcqyLICzl_b77Gz"],[74,"abLutIjJmnEYGEPb2g496y"],[75,"6T9knjSMSvNOF7M86T7KYt"],[76,"9E-t3MgzDL9e-ZJLrkEryE"],[77,"D-C6_h1KxXVeKhak8sSgGQ"],[78,"_lA62Yl6QFoUoNLy2Hr-Z1"],[79,"57BHc5k9zmb4NvVFzlOcAD"],[80,"VYHqSBCyU4X13ZjKea5G6i"]]', 'v1VDvEM3_mEmdgmm5gBdXv9BnCn5eY7QIYSnMeudDtg'),
	(5, 83, '[[81,"2Q6Z2vjwasWoHR7cI3biMb"],[82,"r5rDkMNVHgglLwKrcdJm6F"],[83,"cS8jH_YMuXp7fBKdxPktfa"]]', 'BnWYvLGks19YOJvbFhRkyrLL0qDyZ4LY0Gtc4sJPba0'),
	(6, 84, '[[84,"7YuHtGtsubFTPy8zHOLvKZ"]]', 'CX_tbHFdcf45sbGSWfdDcd1HzX-6UNm4DnPM_WlDPuo'),
	(7, 85, '[[85,"Nfoan797zAPbwSSdnsAz6T"]]', 'S3IaCuLqbxQefkhvrXQamLZzZKEycJsbXe0dp3_M6_4'),
	(8, 86, '[[86,"q3FL2p-9cxlKcPueozC0qO"]]', 'gz931KgTT0FOXPCTRWozOmlNHpxQzPPW4Qx2QlPThMQ'),
	(9, 89, '[[87,"5Ax844pNsGJl5OAOxWO4HJ"],[88,"bQr3gD9ZVoAT1bgSbJ4U0l"],[89,"0mNoWUZJuadpt440Ue00vo"]]', '9_DXog5Odb8xkaTEbA-JYrsKpDaFMHYsk1KJRY2r9CM'),
	(10, 92, '[[90,"_za-dn_ZGIW3dpzO1udaKb"],[91,"f6LSVWDCjquYYs92wGxrol"],[92,"ggaezPtwY6UD0RoSXNk-vP"]]', '1XDOb9w2S0HHluef1C3zyeE6nhmOyq1gPEmlRgpp3ck'),
	(11, 96, '[[94,"GlW_BwpRwld4tXw8n1mtDl"],[95,"lGkVYtRjjsydDD0vxwKG4J"],[96,"hrmGtw8cSQufUiJ07oLDiD"]]', 's2R7ojd1EbUypsW9WIrSCfrKivVnFIlNnvxHxZtw1Hw'),
	(12, 98, '[[97,"XCacWSYU4sxYy0OVPD2Mtp"],[98,"3B6Y1P-kGSbkvvrbaXlfhQ"]]', 'EEUMw4ogrDOi7HKjYIoHXpfRVDD4mrSTuKg4ceDO5ZQ');

INSERT INTO countersign.activity_values VALUES
	(6, '680e7990-0c8c-4dca-8d0e-652bb1cd2c2b', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(8, '1b5260cf-5800-4ca9-aa6d-6b480ad40355', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(10, '8695635b-8293-4aab-aff2-e3613f0fa49a', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(12, '3a26dcf7-fae6-44cf-8131-12bab08a9a5e', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(14, '444fcdde-14f1-42de-a406-87dee6eb9de3', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(16, 'a0908cfe-22bf-441b-badf-e4a90be411a9', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(18, '2e6f3da3-6965-4b22-bc51-5a61397ae617', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(20, '9ce17a93-5221-459c-80ee-de270e4f93e2', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(22, '25b92d8f-581e-4fe4-9f7e-32e8df0f2bb9', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(24, '976375a3-b9f6-4536-a44a-bdabcf7f9c06', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(26, '724309f0-3bea-453b-afca-1184a3fc2921', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(28, 'cf4eee48-0ded-44fc-8f5c-17acb08d980c', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(30, '0e060f74-5cb5-4ecd-8b6c-daf860961ba6', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(32, '811e01d1-29bb-4496-8b0b-f7ce0e3ff651', '[{"collection":"","before":{"webhook":false,"mcp":false,"fallbackInbox":null},"after":{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}}]'),
	(44, '24acd726-4a2a-43d7-be8d-95a15f377b69', '[{"collection":"customers","recordId":"21","before":{"note":null,"visits":0},"after":{"note":"Requested","visits":1}}]'),
	(52, 'b987f20f-5351-4f55-bdb1-f38be741b80e', '[{"collection":"customers","recordId":"1","before":{"visits":0},"after":{"visits":1}}]'),
	(92, 'd99e0f2a-45c7-4686-86b0-6f04c61e4538', '[{"collection":"customers","recordId":"16","before":{"visits":0},"after":{"visits":1}}]'),
	(96, '85428b38-d127-4632-9c49-0e73a9311cda', '[{"collection":"customers","recordId":"17","before":{"visits":0},"after":{"visits":1}}]');

INSERT INTO countersign.approvals VALUES
	(1, 'completed', '24e99b3f-80a5-4637-aa05-b6af142f7c37', 2, 2, 'mcp', 'load', 'customers', 'visit', '["21"]', '{"note":"Requested"}', '[]', 'A sample reason', 1798378844011, 1, 1798378844054, 'Seen', 43, 1798378879059, 'Visited'),
	(2, 'rejected', 'ea8f5cfa-bcb9-4c35-8932-0e514a28ad0d', 2, 2, 'mcp', 'load', 'customers', 'visit', '["22"]', '{"note":"Requested"}', '[]', 'A sample reason', 1798378844142, 1, 1798378844156, 'Seen', NULL, NULL, NULL),
	(3, 'pending', '94fc96d7-132a-4a0e-90fa-fcfb8adfee7f', 2, 2, 'mcp', 'load', 'customers', 'visit', '["23"]', '{"note":"Requested"}', '[]', 'A sample reason', 1798378844181, NULL, NULL, NULL, NULL, NULL, NULL);

INSERT INTO countersign.migrations VALUES
	('people'),
	('workflows'),
	('runs'),
	('activity'),
	('seals'),
	('connectors'),
	('links'),
	('actions'),
	('oauth');

INSERT INTO countersign.oauth_artifacts VALUES
	('Client', 'GstK2fS8IlWdw174xtE8-xEwNQWH9djjsvkYGVc59BU', '{"application_type":"native","grant_types":["authorization_code","refresh_token"],"response_types":["code"],"token_endpoint_auth_method":"none","client_id_issued_at":1798378843,"client_id":"NVih5554UpWUP9DEU4LI6Oa8FV4QzbTnT7TiANoOkej","client_name":"Sample","redirect_uris":["http://localhost/callback"],"id_token_signed_response_alg":"EdDSA","require_auth_time":false,"subject_type":"public"}', NULL, 4806154843651, NULL),
	('Grant', '5_bAEXdujbfNMwtUF0_Xb30CFrYSOHpf_PuB5vCRloM', '{"iat":1798378843,"exp":4798378843,"accountId":"1","clientId":"NVih5554UpWUP9DEU4LI6Oa8FV4QzbTnT7TiANoOkej","kind":"Grant","resources":{"http://localhost:4100/mcp":"mcp:read mcp:action"},"rejected":{"resources":{"http://localhost:4100/mcp":"mcp:write"}}}', 6, 4798378843662, NULL),
	('AuthorizationCode', 'QYW1VcziX-f40mREmq8C5KCMvzJJLWuuH-2FV_jndtw', '{"iat":1798378843,"exp":1798378903,"accountId":"1","authTime":1798378843,"codeChallenge":"gj759_8AifmYc81pyOXLc0xx4t4l8cpMfUzn6f1D1t4","codeChallengeMethod":"S256","grantId":"6","redirectUri":"http://localhost/callback","resource":"http://localhost:4100/mcp","scope":"mcp:read mcp:action","sessionUid":"4eeZcdI-oYgvJ4TMvzqPRT2yUv_HcjafUVnzNGsPBCX","kind":"AuthorizationCode","clientId":"NVih5554UpWUP9DEU4LI6Oa8FV4QzbTnT7TiANoOkej"}', 6, 1798378903683, 1798378843704),
	('AccessToken', '8xfpHSc9HnO7t3v92bmUc7JoUU33u1tOdVXllCDlbyU', '{"iat":1798378843,"exp":4798378843,"accountId":"1","grantId":"6","gty":"authorization_code","sessionUid":"4eeZcdI-oYgvJ4TMvzqPRT2yUv_HcjafUVnzNGsPBCX","kind":"AccessToken","clientId":"NVih5554UpWUP9DEU4LI6Oa8FV4QzbTnT7TiANoOkej","aud":"http://localhost:4100/mcp","scope":"mcp:read mcp:action"}', 6, 4798378843715, NULL),
	('RefreshToken', 'e-DNLidw_SpA4CNuZHSdACQbdKFeIp3ctUfQaoKIEIc', '{"iat":1798378843,"exp":4798378843,"accountId":"1","authTime":1798378843,"grantId":"6","gty":"authorization_code","resource":"http://localhost:4100/mcp","rotations":0,"scope":"mcp:read mcp:action","sessionUid":"4eeZcdI-oYgvJ4TMvzqPRT2yUv_HcjafUVnzNGsPBCX","kind":"RefreshToken","clientId":"NVih5554UpWUP9DEU4LI6Oa8FV4QzbTnT7TiANoOkej","iiat":1798378843}', 6, 4798378843719, NULL);

INSERT INTO countersign.rate_windows VALUES
	('oauth-register:127.0.0.1', 1, 1798382442683),
	('oauth-authorize:127.0.0.1', 1, 1798378903588),
	('trigger:2', 18, 1798378904209);

INSERT INTO countersign.run_data VALUES
	(9, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"question":{"kind":"form","suggested":{"values":{}},"title":"look","prompt":"Look."}},"1":{"sources":[],"question":{"kind":"escalation","title":"up"}}}}'),
	(1, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"1"}],"intent":{"type":"update","record":{"collection":"customers","id":"1"},"values":{"visits":1},"expected":{"visits":0}},"activityId":52,"result":{"values":{"visits":1},"types":{"visits":"Number"}},"performed":true},"1":{"sources":[{"collection":"customers","id":"1"}],"output":1}}}'),
	(14, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"14"}],"intent":{"type":"action","record":{"collection":"customers","id":"14"},"action":"once","values":{},"idempotent":false,"runId":14},"activityId":80}}}'),
	(12, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"question":{"kind":"form","form":{"reason":{"type":"string","required":true}},"suggested":{},"title":"ask","prompt":"Why?"},"answer":{"values":{"reason":"Typed"}},"result":{"values":{"reason":"Typed"},"types":{"reason":"String"}}},"1":{"sources":[{"collection":"customers","id":"12"}],"question":{"kind":"confirm","proposal":{"type":"update","record":{"collection":"customers","id":"12"},"values":{"note":"Typed"},"expected":{"note":null}},"title":"note"}}}}'),
	(4, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"4"}],"result":{"values":{"id":4,"name":"Sample 4","note":null,"visits":0},"types":{"id":"Number","visits":"Number"}},"readFrom":"customers"}}}'),
	(5, '{"inputs":{"values":{},"types":{}},"steps":{}}'),
	(6, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"question":{"kind":"escalation","title":"up"}}}}'),
	(7, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"record":{"collection":"customers","id":"7"}},"1":{"sources":[{"collection":"customers","id":"7"}],"result":{"values":{"id":7,"name":"Sample 7","note":null,"visits":0},"types":{"id":"Number","visits":"Number"}},"readFrom":"customers"},"2":{"sources":[{"collection":"customers","id":"7"}],"question":{"kind":"confirm","proposal":{"type":"update","record":{"collection":"customers","id":"7"},"values":{"note":"Seen by Sample 7"},"expected":{"name":"Sample 7","note":null}},"title":"note"}}}}'),
	(15, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"15"}],"intent":{"type":"action","record":{"collection":"customers","id":"15"},"action":"repeatable","values":{},"idempotent":true,"runId":15},"activityId":89}}}'),
	(10, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"question":{"kind":"form","suggested":{"values":{}},"title":"look","prompt":"Look."}}}}'),
	(11, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"question":{"kind":"choice","options":["Go","Stop"],"suggested":{},"title":"pick","prompt":"Go on?"}}}}'),
	(13, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"13"}],"question":{"kind":"approval","proposal":{"type":"action","record":{"collection":"customers","id":"13"},"action":"visit","values":{"note":"Approved"},"idempotent":false,"runId":13},"title":"act"}}}}'),
	(8, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[],"question":{"kind":"form","suggested":{"values":{}},"title":"look","prompt":"Look."}}}}'),
	(2, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"2"}],"result":{"values":{"id":2,"name":"Sample 2","note":null,"visits":0},"types":{"id":"Number","visits":"Number"}},"readFrom":"customers"},"1":{"sources":[{"collection":"customers","id":"2"}],"question":{"kind":"confirm","proposal":{"type":"update","record":{"collection":"customers","id":"2"},"values":{"note":"Seen by Sample 2"},"expected":{"name":"Sample 2","note":null}},"title":"note"}}}}'),
	(3, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"3"}],"result":{"values":{"id":3,"name":"Sample 3","note":null,"visits":0},"types":{"id":"Number","visits":"Number"}},"readFrom":"customers"},"1":{"sources":[{"collection":"customers","id":"3"}],"question":{"kind":"confirm","proposal":{"type":"update","record":{"collection":"customers","id":"3"},"values":{"note":"Seen by Sample 3"},"expected":{"name":"Sample 3","note":null}},"title":"note"}}}}'),
	(16, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"16"}],"intent":{"type":"update","record":{"collection":"customers","id":"16"},"values":{"visits":1},"expected":{"visits":0}},"activityId":92}}}'),
	(17, '{"inputs":{"values":{},"types":{}},"steps":{"0":{"sources":[{"collection":"customers","id":"17"}],"intent":{"type":"update","record":{"collection":"customers","id":"17"},"values":{"visits":1},"expected":{"visits":0}},"activityId":96}}}'),
	(18, '{"inputs":{"values":{},"types":{}},"steps":{}}');

INSERT INTO countersign.runs VALUES
	(1, 'd3579265-d3fa-4303-9870-db934322f777', '567bd130-5a7a-41e3-8178-c02744fffb0d', 1, 'customers', '1', 2, 'operations', 'mcp', 'load', '1', 'bLOpkFdCAB-3jkWaPIHDv97oEMNS04A0Mu4Mn0Rn6JQ', 2, 2, 'finished', 'finished', '[{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798378844207,"stepName":"visit"},{"stepIndex":1,"occurrence":1,"phase":"closed","done":false,"context":{},"enteredAt":1798378844249,"stepName":"end"}]', NULL, NULL, 2, 0, NULL, NULL, NULL, NULL, 1798378844255, 1798378844207, 1798378844255),
	(4, 'f030f512-af79-4608-8c4f-3b51fc7d7798', '519af142-0615-4e74-ba09-23702792fe14', 1, 'customers', '4', 2, 'operations', 'mcp', 'load', '4', 'Ay9KRL6KjCwg46exxxOqbMFe1UVrLZUWR-DlKJIWgL0', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"go-ahead","done":true,"context":{},"enteredAt":1798378844391,"stepName":"read"}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844401, NULL, NULL, 1798378844391, 1798378844402),
	(5, 'dce19868-3f7d-4607-8cb8-6d5bcfcdb711', '20d300ac-aca1-4fd4-9774-8489a4b32076', 1, 'customers', '5', 2, 'operations', 'mcp', 'load', '5', 'zAWrEDPPh7YHDJtc6lqvHFgOE8qxn8gppAxnZGyqlpU', 2, 2, 'started', 'failed', '[{"stepIndex":0,"occurrence":0,"phase":"failed","done":false,"context":{"error":"A value is required for \"name\"."},"enteredAt":1798378844421,"stepName":"copy"}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844436, NULL, NULL, 1798378844421, 1798378844437),
	(6, '8766e2bb-ba19-4584-a7d9-b6e8c081cdaa', 'b4642a83-5b4c-4512-b16c-423207284780', 1, 'customers', '6', 2, 'operations', 'mcp', 'load', '6', 'hICprbn5jQaNLT9xlyZDENLlURmXrqIpQ-P808mE39M', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{"escalationState":"escalating"},"enteredAt":1798378844456,"stepName":"up"}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844466, NULL, NULL, 1798378844456, 1798378844466),
	(7, '970495a7-adc2-456f-886a-ceb3169fa355', 'bed714ea-4ce4-4841-a94f-d7a55eb8791d', 1, 'customers', '7', 2, 'operations', 'mcp', 'load', '7', '71inWS21Ct_dnzJ_uwkFwP6nOuY1v_OC75XeBCZ_5YQ', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{"childrenWorkflowId":"48b887d6-8487-4bf5-b58a-d8139c3caf00","subWorkflowVersion":1},"enteredAt":1798378844486,"stepName":"call"},{"stepIndex":1,"occurrence":1,"phase":"closed","done":true,"context":{},"enteredAt":1798378844499,"stepName":"read","frame":0},{"stepIndex":2,"occurrence":2,"phase":"asking","done":false,"context":{},"enteredAt":1798378844502,"stepName":"note","frame":0}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844506, NULL, NULL, 1798378844486, 1798378844507),
	(10, '45b22ca3-45bc-4be6-9ebf-bf811f9d9ccf', '40f2bfc3-1538-48b7-8056-ab6c526be3ba', 1, 'customers', '10', 2, 'operations', 'mcp', 'load', '10', 'KO9cfzivA4WGcIEfW4AMez_FW8WZBzNcEaKn8q1ux5M', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{},"enteredAt":1798378844607,"stepName":"look"}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844633, 1798465244617, NULL, 1798378844607, 1798378844635),
	(11, '2755befb-9a96-47d9-a7ab-ff55d3d6ffaf', '43aee8c3-294b-4d1d-801b-3c373b8b5746', 1, 'customers', '11', 2, 'operations', 'mcp', 'load', '11', 'lqj_zFOP8qKUKgtpnFdfDd4ES-Vzn_GDZytiLqhmJYQ', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{},"enteredAt":1798378844656,"stepName":"pick"}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844669, NULL, NULL, 1798378844656, 1798378844670),
	(13, '7a6ed2a6-3fcb-4cb5-91dc-fc928be4e96b', '54539dfa-bd2a-4573-b723-0a66fd42300f', 1, 'customers', '13', 2, 'operations', 'mcp', 'load', '13', 'OKgAPDmsTz66evO9N2FP0tsy9vL6QqlcRUD9IMac6GU', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{"awaitingInputReason":"needs-approval"},"enteredAt":1798378844721,"stepName":"act"}]', 'reviews', NULL, 1, 0, NULL, NULL, 1798378844734, NULL, NULL, 1798378844721, 1798378844735),
	(8, '2df97f8f-938d-4fa6-9bd3-3364e767125a', '7b69b19a-13ac-4c07-a234-7dab5359100e', 1, 'customers', '8', 2, 'operations', 'mcp', 'load', '8', 'O1qNik0X1y5U7rbQpENx2wIiQI_Sa1xNlZESVeq_AjE', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"asking","done":false,"context":{"overdue":true},"enteredAt":1798378844530,"stepName":"look"}]', 'reviews', NULL, 2, 0, NULL, NULL, 1798378844540, NULL, NULL, 1798378844530, 1798378845585),
	(2, '3e8a2524-ee42-4b31-bf09-8a65c6131429', '48b887d6-8487-4bf5-b58a-d8139c3caf00', 1, 'customers', '2', 2, 'operations', 'mcp', 'load', '2', 'uRDraW4qrmrTlGYSJLMItt0U11LbMOnoKl9t33g0kjc', 2, 2, 'aborted', 'aborted', '[{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798378844284,"stepName":"read"},{"stepIndex":1,"occurrence":1,"phase":"asking","done":false,"context":{},"enteredAt":1798378844302,"stepName":"note"}]', 'reviews', NULL, 2, 0, NULL, NULL, NULL, NULL, 1798378845786, 1798378844284, 1798378845786),
	(3, '7065db98-7bb3-469f-9730-fadc4db51e74', '48b887d6-8487-4bf5-b58a-d8139c3caf00', 1, 'customers', '3', 2, 'operations', 'mcp', 'load', '3', 'eVJ-ItKiKF2ESeRuFrtFcT91LjkRfdikvjxLVNiuekk', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{},"enteredAt":1798378844346,"stepName":"read"},{"stepIndex":1,"occurrence":1,"phase":"asking","done":false,"context":{},"enteredAt":1798378844355,"stepName":"note"}]', 'reviews', 1, 2, 0, NULL, NULL, 1798378844359, NULL, NULL, 1798378844346, 1798378845842),
	(14, 'e8458445-6fd4-4f27-8f35-3be1b704c04a', '7ea6571f-eaf7-4809-bd57-37b68feca6ee', 1, 'customers', '14', 2, 'operations', 'mcp', 'load', '14', 'IvNjNSfRoUVGC9lZKdMSA6qMfMI4t4GNfUsRQGcXCpU', 2, 2, 'started', 'failed', '[{"stepIndex":0,"occurrence":0,"phase":"unknown","done":false,"context":{"error":"Outcome unknown: this step was interrupted, and its change may or may not have happened. A person must check, then mark it done, retry it or abort the run.","awaitingInputReason":"outcome-unknown"},"enteredAt":1798378844751,"stepName":"act"}]', 'reviews', NULL, 4, 0, NULL, NULL, 1798378851909, NULL, NULL, 1798378844751, 1798378851915),
	(9, '1fd3bec3-0dd6-4668-873a-0eaffbac15ec', 'bbcb7369-9993-4a29-823c-9eafa0caa6c3', 1, 'customers', '9', 2, 'operations', 'mcp', 'load', '9', 'RK85Gtguy02EqDxrTI4mc8l-z61Nh0S9Cx-F7fxSZ0Y', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{"overdue":true},"enteredAt":1798378844563,"stepName":"look"},{"stepIndex":1,"occurrence":1,"phase":"asking","done":false,"context":{"escalationState":"escalating"},"enteredAt":1798378848857,"stepName":"up"}]', 'managers', NULL, 4, 0, NULL, NULL, 1798378848908, NULL, NULL, 1798378844563, 1798378848908),
	(12, 'f8967ce2-e897-4bfd-b0cc-0250d7ffef84', '8efeeb35-c0b7-49c3-a0e1-9fe2b4850eaa', 1, 'customers', '12', 2, 'operations', 'mcp', 'load', '12', 'DEB1L1qr2j2dF9AgFiHKtHw4HLkYkcrH-iY_1bveefs', 2, 2, 'started', 'waiting', '[{"stepIndex":0,"occurrence":0,"phase":"closed","done":true,"context":{"manuallyCompleted":true,"completedBy":1},"enteredAt":1798378844690,"stepName":"ask"},{"stepIndex":1,"occurrence":1,"phase":"asking","done":false,"context":{},"enteredAt":1798378851908,"stepName":"note"}]', 'reviews', NULL, 4, 0, NULL, NULL, 1798378851916, NULL, NULL, 1798378844690, 1798378851916),
	(15, '317c8aa1-8c05-447f-8eac-c66cdc2bd64e', '9ae2129d-6ffd-4c16-a498-418e22c627a2', 1, 'customers', '15', 2, 'operations', 'mcp', 'load', '15', 'bRWb32WLVgpSBnUJmC8NVhKgPPtFYZn9ZAVp4fHFfoE', 2, 2, 'loading', 'running', '[{"stepIndex":0,"occurrence":0,"phase":"performing","done":false,"context":{},"enteredAt":1798378852097,"stepName":"act"}]', NULL, NULL, 1, 0, 'vm-5841-ffb9b7bd', 1798378852097, NULL, NULL, NULL, 1798378852097, 1798378852115),
	(16, 'd6b5f0fa-d2e4-4b96-adb5-45a1f9433d4a', '567bd130-5a7a-41e3-8178-c02744fffb0d', 1, 'customers', '16', 2, 'operations', 'mcp', 'load', '16', 'WGYT2bEz39s1HdYy2gA2paVlC5YXKozTKRzbw-tMAWo', 2, 2, 'loading', 'running', '[{"stepIndex":0,"occurrence":0,"phase":"performing","done":false,"context":{},"enteredAt":1798378855972,"stepName":"visit"}]', NULL, NULL, 1, 0, 'vm-5841-ffb9b7bd', 1798378855972, NULL, NULL, NULL, 1798378855972, 1798378855996),
	(17, '36bb5d23-1882-4326-9910-942bd5d9cf06', '567bd130-5a7a-41e3-8178-c02744fffb0d', 1, 'customers', '17', 2, 'operations', 'mcp', 'load', '17', 'hvl3MxayVKxCdF8cOjwcrQ1gQ687NJ08w9b_Dd7-Ers', 2, 2, 'loading', 'running', '[{"stepIndex":0,"occurrence":0,"phase":"performing","done":false,"context":{},"enteredAt":1798378857208,"stepName":"visit"}]', NULL, NULL, 1, 0, 'vm-5862-bf930083', 1798378857209, NULL, NULL, NULL, 1798378857209, 1798378857242),
	(18, '0293005e-c113-42c9-a874-ad59162376b5', '567bd130-5a7a-41e3-8178-c02744fffb0d', 1, 'customers', '18', 2, 'operations', 'mcp', 'load', '18', 'YG_nR5uHB9DyCCXpbJp1uRlxu3YfS91AlAZDKmL5ePk', 2, 2, 'pending', 'running', '[{"stepIndex":0,"occurrence":0,"phase":"ready","done":false,"context":{},"enteredAt":1798378861450,"stepName":"visit"}]', NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, 1798378861450, 1798378861450);

INSERT INTO countersign.runtimes VALUES
	('vm-5841-ffb9b7bd', '{"version":"0.1.0","stepKinds":["get-data","load-related-record","update-data","trigger-action","mcp-server","guideline","condition","escalation","sub-workflow","end"],"actions":[{"collection":"customers","name":"once"},{"collection":"customers","name":"repeatable"},{"collection":"customers","name":"visit"}],"connectors":[],"model":null}', 1798378848730, 1798378857795, NULL),
	('vm-5862-bf930083', '{"version":"0.1.0","stepKinds":["get-data","load-related-record","update-data","trigger-action","mcp-server","guideline","condition","escalation","sub-workflow","end"],"actions":[{"collection":"customers","name":"once"},{"collection":"customers","name":"repeatable"},{"collection":"customers","name":"visit"}],"connectors":[],"model":null}', 1798378855900, 1798378857944, NULL),
	('vm-5821-ec604376', '{"version":"0.1.0","stepKinds":["get-data","load-related-record","update-data","trigger-action","mcp-server","guideline","condition","escalation","sub-workflow","end"],"actions":[{"collection":"customers","name":"once"},{"collection":"customers","name":"repeatable"},{"collection":"customers","name":"visit"}],"connectors":[],"model":null}', 1798378842410, 1798378845573, NULL);

INSERT INTO countersign.tokens VALUES
	(1, 1, 'api', NULL, 'F15z3wFFntBxqu-gi63CDHLu6BJBEEuS4i1x9BY8wqQ', '["mcp:read","mcp:action","mcp:write"]', 1798378836034, NULL, NULL),
	(2, 2, 'assistant', NULL, 'FqnB86AHg7wmgPkA0SHMBGccWMe-ZEgdg5Al5Bnyt0c', '["mcp:read","mcp:action","mcp:write"]', 1798378836054, NULL, NULL),
	(3, 1, 'session', NULL, 'zhbfqyBtAIXg6YazRvyezmuKABtEP8DNiZm2F2tU_H8', '["mcp:read","mcp:action","mcp:write"]', 1798378836058, NULL, NULL),
	(4, 1, 'webhook', NULL, 'zTeg2VRJbsgFs--Dmd_xhXCwqbLOifEEP_ORA9ddBqQ', '[]', 1798378836062, NULL, NULL),
	(6, 1, 'assistant', 'Sample', 'pKW0KTm0sJebK1EPHHi3mkLkHVF5WVE3qwhzey2d6xE', '["mcp:read","mcp:action"]', 1798378843653, 4798378843653, NULL),
	(5, 1, 'api', NULL, 'pztkNEeqySEfd7yM1bjY-3SOVoR_2qujUsGvXeleD6I', '["mcp:read","mcp:action","mcp:write"]', 1798378836066, NULL, 1798378843731);

INSERT INTO countersign.users VALUES
	(1, 'admin@example.com', 'admin', 'clerk', 'operations', '{}', NULL, NULL, 1798378836020),
	(2, 'clerk@example.com', 'user', 'clerk', 'operations', '{}', NULL, NULL, 1798378836047);

INSERT INTO countersign.workflow_versions VALUES
	('54539dfa-bd2a-4573-b723-0a66fd42300f', 1, '{"name":"approval","collection":"customers","steps":[{"id":"act","mode":"auto","type":"trigger-action","action":"visit","values":{"note":"Approved"}},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841723),
	('567bd130-5a7a-41e3-8178-c02744fffb0d', 1, '{"name":"automatic","collection":"customers","steps":[{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841748),
	('bbcb7369-9993-4a29-823c-9eafa0caa6c3', 1, '{"name":"chased","collection":"customers","steps":[{"id":"look","prompt":"Look.","next":"visit","due":"1s","onOverdue":"up","type":"guideline"},{"id":"up","type":"escalation","inbox":"managers"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841764),
	('43aee8c3-294b-4d1d-801b-3c373b8b5746', 1, '{"name":"choice","collection":"customers","steps":[{"id":"pick","prompt":"Go on?","mode":"manual","type":"condition","options":[{"answer":"Go"},{"answer":"Stop","next":"end"}]},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841777),
	('48b887d6-8487-4bf5-b58a-d8139c3caf00', 1, '{"name":"confirm","collection":"customers","steps":[{"id":"read","type":"get-data"},{"id":"note","type":"update-data","set":{"note":"Seen by ${{ steps.read.name }}"}},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841790),
	('40f2bfc3-1538-48b7-8056-ab6c526be3ba', 1, '{"name":"due-later","collection":"customers","steps":[{"id":"look","prompt":"Look.","due":"1d","onOverdue":"visit","type":"guideline"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841803),
	('b4642a83-5b4c-4512-b16c-423207284780', 1, '{"name":"escalated","collection":"customers","steps":[{"id":"up","type":"escalation","inbox":"reviews"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841818),
	('20d300ac-aca1-4fd4-9774-8489a4b32076', 1, '{"name":"failing","collection":"customers","steps":[{"id":"copy","mode":"auto","type":"update-data","set":{"name":"${{ record.note }}"}},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841839),
	('8efeeb35-c0b7-49c3-a0e1-9fe2b4850eaa', 1, '{"name":"form","collection":"customers","steps":[{"id":"ask","prompt":"Why?","type":"guideline","form":{"reason":{"type":"string","required":true}}},{"id":"note","type":"update-data","set":{"note":"${{ steps.ask.reason }}"}},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841856),
	('519af142-0615-4e74-ba09-23702792fe14', 1, '{"name":"go-ahead","collection":"customers","steps":[{"id":"read","automaticCompletion":false,"type":"get-data"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841882),
	('bed714ea-4ce4-4841-a94f-d7a55eb8791d', 1, '{"name":"nested","collection":"customers","steps":[{"id":"call","type":"sub-workflow","workflow":"confirm"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[{"stepId":"call","workflowId":"48b887d6-8487-4bf5-b58a-d8139c3caf00","version":1}]', '0.1.0', NULL, 1798378841906),
	('7ea6571f-eaf7-4809-bd57-37b68feca6ee', 1, '{"name":"once","collection":"customers","steps":[{"id":"act","mode":"auto","type":"trigger-action","action":"once"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841916),
	('7b69b19a-13ac-4c07-a234-7dab5359100e', 1, '{"name":"overdue","collection":"customers","steps":[{"id":"look","prompt":"Look.","due":"1s","type":"guideline"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841926),
	('9ae2129d-6ffd-4c16-a498-418e22c627a2', 1, '{"name":"repeatable","collection":"customers","steps":[{"id":"act","mode":"auto","type":"trigger-action","action":"repeatable"},{"id":"visit","mode":"auto","type":"update-data","set":{"visits":"${{ record.visits + 1 }}"}},{"id":"end","type":"end","output":"${{ steps.visit.visits }}"}]}', '[]', '0.1.0', NULL, 1798378841940),
	('fcd0faa1-44f5-47f8-a6ad-288d33071faa', 1, '{"name":"edited","collection":"customers","steps":[{"id":"note","mode":"auto","type":"update-data","set":{"note":"Published"}},{"id":"end","type":"end"}]}', '[]', '0.1.0', 1, 1798378843832);

INSERT INTO countersign.workflows VALUES
	('519af142-0615-4e74-ba09-23702792fe14', 'workflows/go-ahead.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'go-ahead', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'HHlGQRBqyNEzKgqwyXy-Cg', NULL, 1798378841870),
	('bed714ea-4ce4-4841-a94f-d7a55eb8791d', 'workflows/nested.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'nested', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'p50mOGCnH3p49X_ibXLP9g', NULL, 1798378841897),
	('7ea6571f-eaf7-4809-bd57-37b68feca6ee', 'workflows/once.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'once', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'G6adjzBHfqE4n2XweX-o8g', NULL, 1798378841914),
	('54539dfa-bd2a-4573-b723-0a66fd42300f', 'workflows/approval.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'approval', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, '_wjjiKFKY5BYdSFG67CBKg', NULL, 1798378841718),
	('567bd130-5a7a-41e3-8178-c02744fffb0d', 'workflows/automatic.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'automatic', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'FgpBiPxvtjALHqtRxRCp4A', NULL, 1798378841745),
	('bbcb7369-9993-4a29-823c-9eafa0caa6c3', 'workflows/chased.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'chased', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'R0iHQCNMWdtkb9BgLEnzbg', NULL, 1798378841761),
	('43aee8c3-294b-4d1d-801b-3c373b8b5746', 'workflows/choice.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'choice', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'ZJJugwBGQOq4uLeTmxbHjw', NULL, 1798378841774),
	('48b887d6-8487-4bf5-b58a-d8139c3caf00', 'workflows/confirm.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'confirm', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'H2gEVC6b2tQ2BvccQ4rUhg', NULL, 1798378841787),
	('40f2bfc3-1538-48b7-8056-ab6c526be3ba', 'workflows/due-later.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'due-later', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'J1llBR9v1FDeAGvS22MZEA', NULL, 1798378841799),
	('b4642a83-5b4c-4512-b16c-423207284780', 'workflows/escalated.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'escalated', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'npFCPWqAoaflhY0fvxzodA', NULL, 1798378841812),
	('20d300ac-aca1-4fd4-9774-8489a4b32076', 'workflows/failing.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'failing', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'UbxbC4PR8xO9wjrU0LqigQ', NULL, 1798378841835),
	('8efeeb35-c0b7-49c3-a0e1-9fe2b4850eaa', 'workflows/form.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'form', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'qOftpV4_JNmaxc6vOCPoNw', NULL, 1798378841852),
	('fcd0faa1-44f5-47f8-a6ad-288d33071faa', NULL, NULL, 'edited', 1, '{"name":"edited","collection":"customers","steps":[{"id":"note","type":"update-data","mode":"auto","set":{"note":"Drafted"}},{"id":"end","type":"end"}]}', 4, 1, 0, 0, NULL, NULL, '3_8v6NhpKUa4exv-ykg6Wg', NULL, 1798378843749),
	('cf717849-3d8a-4d37-bbdc-1d3dce590442', NULL, NULL, 'unpublished', NULL, '{"name":"unpublished","collection":"customers","steps":[{"id":"note","type":"update-data","mode":"auto","set":{"note":"Never published"}},{"id":"end","type":"end"}]}', 2, 1, 0, 0, NULL, NULL, 'dDHcLLyfCT3XhE49vP1aNg', NULL, 1798378843867),
	('7b69b19a-13ac-4c07-a234-7dab5359100e', 'workflows/overdue.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'overdue', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'xNutwZKLEkhJ5t1DulTGtw', NULL, 1798378841924),
	('9ae2129d-6ffd-4c16-a498-418e22c627a2', 'workflows/repeatable.yaml', '{"webhook":true,"mcp":true,"fallbackInbox":"reviews"}', 'repeatable', 1, NULL, 0, 1, 1, 1, 'reviews', NULL, 'ZdI4sX75Gohs4LahWwYCUg', NULL, 1798378841933);

INSERT INTO countersign_jobs._private_jobs OVERRIDING SYSTEM VALUE VALUES
	(1, NULL, 1, '12', 0, '2026-12-27 13:40:45.86695+00', 25, 25, NULL, '2026-12-27 13:40:45.86695+00', '2026-12-27 13:40:51.877196+00', NULL, '2026-12-27 13:40:45.99648+00', 'pool-4a8bedc9758cb3641d', 0, NULL, DEFAULT),
	(5, NULL, 1, '18', 0, '2026-12-27 13:41:01.452094+00', 0, 25, NULL, '2026-12-27 13:41:01.452094+00', '2026-12-27 13:41:01.452094+00', '18', NULL, NULL, 0, NULL, DEFAULT);

INSERT INTO countersign_jobs._private_tasks OVERRIDING SYSTEM VALUE VALUES
	(1, 'advance');

INSERT INTO countersign_jobs.migrations VALUES
	(1, '2026-12-27 13:40:41.435516+00', true),
	(2, '2026-12-27 13:40:41.481025+00', false),
	(3, '2026-12-27 13:40:41.496394+00', true),
	(4, '2026-12-27 13:40:41.511261+00', false),
	(5, '2026-12-27 13:40:41.522047+00', false),
	(6, '2026-12-27 13:40:41.539866+00', false),
	(7, '2026-12-27 13:40:41.54928+00', false),
	(8, '2026-12-27 13:40:41.557035+00', false),
	(9, '2026-12-27 13:40:41.564296+00', false),
	(10, '2026-12-27 13:40:41.571507+00', false),
	(11, '2026-12-27 13:40:41.577105+00', true),
	(12, '2026-12-27 13:40:41.626253+00', false),
	(13, '2026-12-27 13:40:41.633585+00', true),
	(14, '2026-12-27 13:40:41.639898+00', true),
	(15, '2026-12-27 13:40:41.64504+00', false),
	(16, '2026-12-27 13:40:41.653565+00', true),
	(17, '2026-12-27 13:40:41.66271+00', false),
	(18, '2026-12-27 13:40:41.670022+00', false),
	(19, '2026-12-27 13:40:41.676259+00', true);

SELECT pg_catalog.setval('countersign.activity_id_seq', 98, true);

SELECT pg_catalog.setval('countersign.approvals_id_seq', 3, true);

SELECT pg_catalog.setval('countersign.outbox_id_seq', 1, false);

SELECT pg_catalog.setval('countersign.runs_id_seq', 18, true);

SELECT pg_catalog.setval('countersign.tokens_id_seq', 6, true);

SELECT pg_catalog.setval('countersign.users_id_seq', 2, true);

SELECT pg_catalog.setval('countersign_jobs.job_queues_id_seq', 1, false);

SELECT pg_catalog.setval('countersign_jobs.jobs_id_seq1', 5, true);

SELECT pg_catalog.setval('countersign_jobs.tasks_id_seq', 8, true);

ALTER TABLE ONLY countersign.activity
    ADD CONSTRAINT activity_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.activity_seals
    ADD CONSTRAINT activity_seals_pkey PRIMARY KEY ("position");

ALTER TABLE ONLY countersign.activity_values
    ADD CONSTRAINT activity_values_pkey PRIMARY KEY (activity_id);

ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.connector_credentials
    ADD CONSTRAINT connector_credentials_pkey PRIMARY KEY (user_id, connector);

ALTER TABLE ONLY countersign.links
    ADD CONSTRAINT links_pkey PRIMARY KEY (hash);

ALTER TABLE ONLY countersign.migrations
    ADD CONSTRAINT migrations_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.oauth_artifacts
    ADD CONSTRAINT oauth_artifacts_pkey PRIMARY KEY (model, hash);

ALTER TABLE ONLY countersign.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.rate_windows
    ADD CONSTRAINT rate_windows_pkey PRIMARY KEY (name);

ALTER TABLE ONLY countersign.run_data
    ADD CONSTRAINT run_data_pkey PRIMARY KEY (run_id);

ALTER TABLE ONLY countersign.runs
    ADD CONSTRAINT runs_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.runtimes
    ADD CONSTRAINT runtimes_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_hash_key UNIQUE (hash);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.upload_holds
    ADD CONSTRAINT upload_holds_pkey PRIMARY KEY (upload_id, holder, holder_id);

ALTER TABLE ONLY countersign.uploads
    ADD CONSTRAINT uploads_pkey PRIMARY KEY (id);

ALTER TABLE ONLY countersign.users
    ADD CONSTRAINT users_email_key UNIQUE (email);

ALTER TABLE ONLY countersign.users
    ADD CONSTRAINT users_pkey PRIMARY KEY (id);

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

CREATE INDEX approvals_by_status ON countersign.approvals USING btree (status, id);

CREATE INDEX oauth_artifacts_by_expiry ON countersign.oauth_artifacts USING btree (expires_at);

CREATE INDEX outbox_by_next_attempt ON countersign.outbox USING btree (next_attempt_at);

CREATE INDEX runs_active_by_user ON countersign.runs USING btree (user_id) WHERE (ended_at IS NULL);

CREATE UNIQUE INDEX runs_by_idempotency_key ON countersign.runs USING btree (user_id, trigger_type, workflow_id, idempotency_key) WHERE (idempotency_key IS NOT NULL);

CREATE INDEX runs_by_record ON countersign.runs USING btree (record_id, id);

CREATE INDEX runs_by_workflow ON countersign.runs USING btree (workflow_id, id);

CREATE INDEX runs_due ON countersign.runs USING btree (due_at) WHERE (due_at IS NOT NULL);

CREATE UNIQUE INDEX runs_one_active ON countersign.runs USING btree (workflow_id, collection, record_id) WHERE (ended_at IS NULL);

CREATE INDEX runs_parked ON countersign.runs USING btree (inbox, id) WHERE (parked_at IS NOT NULL);

CREATE INDEX runs_running ON countersign.runs USING btree (id) WHERE (status = 'running'::text);

CREATE INDEX tokens_by_user ON countersign.tokens USING btree (user_id);

CREATE INDEX jobs_main_index ON countersign_jobs._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id, job_queue_id) WHERE (is_available = true);

CREATE INDEX jobs_no_queue_index ON countersign_jobs._private_jobs USING btree (priority, run_at) INCLUDE (id, task_id) WHERE ((is_available = true) AND (job_queue_id IS NULL));

ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_decided_by_fkey FOREIGN KEY (decided_by) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.approvals
    ADD CONSTRAINT approvals_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.connector_credentials
    ADD CONSTRAINT connector_credentials_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.links
    ADD CONSTRAINT links_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.oauth_artifacts
    ADD CONSTRAINT oauth_artifacts_token_id_fkey FOREIGN KEY (token_id) REFERENCES countersign.tokens(id);

ALTER TABLE ONLY countersign.tokens
    ADD CONSTRAINT tokens_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.upload_holds
    ADD CONSTRAINT upload_holds_upload_id_fkey FOREIGN KEY (upload_id) REFERENCES countersign.uploads(id) ON DELETE CASCADE;

ALTER TABLE ONLY countersign.uploads
    ADD CONSTRAINT uploads_user_id_fkey FOREIGN KEY (user_id) REFERENCES countersign.users(id);

ALTER TABLE ONLY countersign.workflow_versions
    ADD CONSTRAINT workflow_versions_workflow_id_fkey FOREIGN KEY (workflow_id) REFERENCES countersign.workflows(id);

ALTER TABLE countersign_jobs._private_job_queues ENABLE ROW LEVEL SECURITY;

ALTER TABLE countersign_jobs._private_jobs ENABLE ROW LEVEL SECURITY;

ALTER TABLE countersign_jobs._private_known_crontabs ENABLE ROW LEVEL SECURITY;

ALTER TABLE countersign_jobs._private_tasks ENABLE ROW LEVEL SECURITY;

-- A fleet's tables as 0.1.0 makes them, with one router and its session 7, which has the term "listed".
CREATE TABLE fleet_versions (version integer PRIMARY KEY);
INSERT INTO fleet_versions VALUES (1);

CREATE TABLE fleet_routers (
    id         bigserial PRIMARY KEY,
    address    text NOT NULL UNIQUE,
    addresses  text[] NOT NULL,
    token      bigint NOT NULL,
    revision   bigint NOT NULL,
    players    integer NOT NULL DEFAULT 0,
    has_room   boolean NOT NULL DEFAULT false,
    renewed_at timestamptz NOT NULL DEFAULT now(),
    expires_at timestamptz NOT NULL);

CREATE TABLE fleet_sessions (
    router     bigint NOT NULL,
    id         integer NOT NULL,
    position   bigserial NOT NULL UNIQUE,
    terms      bigint[] NOT NULL,
    listing    bytea NOT NULL,
    claim      uuid,
    claimed_at timestamptz,
    PRIMARY KEY (router, id)) WITH (fillfactor = 80);
CREATE INDEX ON fleet_sessions (claim) WHERE claim IS NOT NULL;
CREATE INDEX ON fleet_sessions (router) WHERE claim IS NOT NULL;

-- A GIN index on terms would gather every match before it gave the first. This gives them in order.
CREATE TABLE fleet_terms (term bigint, position bigint, PRIMARY KEY (term, position));

CREATE OR REPLACE FUNCTION fleet_index_terms() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE gone bigint;
BEGIN
    FOR gone IN SELECT unnest(OLD.terms) EXCEPT SELECT unnest(NEW.terms) LOOP
        DELETE FROM fleet_terms WHERE term = gone AND position = OLD.position;
    END LOOP;
    INSERT INTO fleet_terms
        SELECT term, NEW.position FROM (SELECT unnest(NEW.terms) EXCEPT SELECT unnest(OLD.terms)) AS added (term);
    RETURN NULL;
END $$;
CREATE TRIGGER index_terms AFTER INSERT OR UPDATE OR DELETE ON fleet_sessions
    FOR EACH ROW EXECUTE FUNCTION fleet_index_terms();

INSERT INTO fleet_routers (address, addresses, token, revision, expires_at) VALUES ('old', '{old}', 1, 1, 'infinity');
INSERT INTO fleet_sessions (router, id, terms, listing) VALUES (1, 7, '{6220731661667791979}', '\x00000007');

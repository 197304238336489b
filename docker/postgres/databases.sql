-- Run once, when the volume is created. The casino and Temporal each get a role that can reach only its own data.
\getenv croupier_password CROUPIER_DATABASE_PASSWORD
\getenv temporal_password TEMPORAL_DATABASE_PASSWORD

CREATE ROLE croupier LOGIN PASSWORD :'croupier_password';
CREATE DATABASE croupier OWNER croupier;

CREATE ROLE temporal LOGIN PASSWORD :'temporal_password';
CREATE DATABASE temporal OWNER temporal;
CREATE DATABASE temporal_visibility OWNER temporal;

REVOKE ALL ON DATABASE croupier, temporal, temporal_visibility FROM PUBLIC;

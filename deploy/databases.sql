-- A login for each service, which can open its own databases and no others.
\getenv password ORDERS_PASSWORD
CREATE ROLE orders LOGIN PASSWORD :'password';
\getenv password PAYMENTS_PASSWORD
CREATE ROLE payments LOGIN PASSWORD :'password';
\getenv password INVENTORY_PASSWORD
CREATE ROLE inventory LOGIN PASSWORD :'password';
\getenv password LOGISTICS_PASSWORD
CREATE ROLE logistics LOGIN PASSWORD :'password';
\getenv password OBSERVER_PASSWORD
CREATE ROLE observer LOGIN PASSWORD :'password';

-- An administrator who is no superuser must be a member of a role to give it a database, and to migrate that.
GRANT orders, payments, inventory, logistics, observer TO CURRENT_USER;

SELECT format('CREATE DATABASE %I OWNER %I', 'saga_' || name, owner),
       format('REVOKE CONNECT ON DATABASE %I FROM PUBLIC', 'saga_' || name)
FROM (VALUES ('orders', 'orders'), ('payments', 'payments'), ('payment_provider', 'payments'),
             ('inventory', 'inventory'), ('logistics', 'logistics'), ('carrier', 'logistics'),
             ('observer', 'observer')) AS databases (name, owner)
\gexec

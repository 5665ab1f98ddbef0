"""The shop as a DBOS application. Start reading at rules/workflow.py."""

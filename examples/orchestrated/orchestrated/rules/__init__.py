"""The business rules: the workflow, and the steps that it calls."""

"""Plain English steps, read as a script. docs/steps.md says how."""

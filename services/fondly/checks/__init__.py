"""Checks of each dependency, for `fondly doctor` and for readiness."""

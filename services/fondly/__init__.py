"""Fondly turns a family's photos and videos into a diary."""

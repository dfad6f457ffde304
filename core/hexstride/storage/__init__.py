"""Hexstride’s own files: the scenario that people type, and the save."""

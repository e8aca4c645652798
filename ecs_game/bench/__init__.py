"""Headless benchmarks. Private."""
